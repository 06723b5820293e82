package dev.earmark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.earmark.hmm.HmmSet;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Top to bottom, as in docs/architecture.md. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("cli"),
          List.of("spark"),
          List.of("task"),
          List.of("store"),
          List.of("model"),
          List.of("align", "screen"),
          List.of("hmm", "crf", "corpus"),
          List.of("gmm", "chain", "feature"),
          List.of("audio", "label", "matrix", "mix", "optim", "lexicon"),
          List.of("io"),
          List.of("math"),
          List.of("kernel", "internal"));

  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test"))
          .importPackages("dev.earmark");

  @Test
  void packagesImportOnlyFromRowsBelow() {
    assertThat(PRODUCT.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("dev.earmark."))
        .filteredOn(use -> !part(use.getOriginClass()).equals(part(use.getTargetClass())))
        .allMatch(use -> row(use.getOriginClass()) < row(use.getTargetClass()));
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.earmark.cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(PRODUCT);
  }

  @Test
  void onlyTheStoreAsksWhichKindAModelIs() {
    assertThat(
            PRODUCT.stream()
                .filter(type -> !part(type).equals("store"))
                .flatMap(type -> type.getInstanceofChecks().stream()))
        .noneMatch(check -> check.getRawType().isAssignableTo(Model.class));
    // Outside the HMMs' own package and the store, only the choice of a model's class asks this.
    assertThat(PRODUCT.get(HmmSet.class).getMethod("isLone").getAccessesToSelf())
        .extracting(JavaAccess::getOriginOwner)
        .allMatch(
            type ->
                List.of("hmm", "store").contains(part(type))
                    || type.getName().startsWith(HmmModel.class.getName() + "$"));
  }

  @Test
  void noModelIsCastAndNoFlagIsNamedOutsideItsPackage() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String source = Files.readString(file);
        assertThat(source).as(file.toString()).doesNotContainPattern("\\(\\w+Model\\) \\w");
        if (!file.getParent().endsWith("cli")) {
          // Spark's flag is not ours.
          assertThat(source.replace("--executor-memory", ""))
              .as(file.toString())
              .doesNotContainPattern("(?<![!-])--[a-z]{2}[a-z-]*\\b(?![.;)\\]]\\S*;)");
        }
      }
    }
  }

  @Test
  void faultyTarsosClassesAreBanned() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "be\\.tarsos\\..*(\\.MFCC|AudioDispatcher|RateTransposer|Pipe|FFMPEGDownloader).*")
        .check(PRODUCT);
  }

  @Test
  void vectorsAndSparkStayInTheirPackages() {
    confine("jdk.incubator.vector..", "dev.earmark.internal.kernel");
    confine("org.apache.spark..", "dev.earmark.spark");
    confine("org.apache.hadoop..", "dev.earmark.spark");
  }

  private static void confine(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  private static String part(JavaClass type) {
    return type.getPackageName()
        .replace(".internal.", ".")
        .replace(".report", ".task")
        .split("\\.")[2];
  }

  private static int row(JavaClass type) {
    return IntStream.range(0, ROWS.size())
        .filter(row -> ROWS.get(row).contains(part(type)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(type.getName() + " is in no row"));
  }
}
