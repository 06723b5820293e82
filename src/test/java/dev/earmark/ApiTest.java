package dev.earmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.earmark.internal.Internal;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the public API to what docs/library.md shows. */
class ApiTest {
  private static final Path PAGE = Path.of("docs/library.md");
  private static final Pattern JAVA_BLOCK =
      Pattern.compile("^```java\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

  private static final List<JavaClass> PUBLIC =
      ArchitectureTest.PRODUCT.stream()
          .filter(
              type -> type.getModifiers().contains(JavaModifier.PUBLIC) && type.isTopLevelClass())
          .filter(type -> !type.getPackageName().matches("dev\\.earmark\\.(cli|internal).*"))
          .toList();

  @Test
  void thePublicTypesAreThoseListed() throws IOException {
    assertThat(PUBLIC)
        .extracting(type -> type.getName().replace("dev.earmark.", ""))
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(Path.of("src/test/resources/public-types.txt")));
  }

  @Test
  void eachIsInTheManualOrInTheSignatureOfOneThatIs() throws IOException {
    String page = Files.readString(PAGE);
    String table = page.substring(page.indexOf("## Types"));
    Set<JavaClass> reached = new HashSet<>();
    PUBLIC.stream()
        .filter(type -> table.contains("`" + type.getSimpleName() + "`"))
        .forEach(type -> reach(type, reached));
    assertThat(reached)
        .filteredOn(JavaClass::isTopLevelClass)
        .containsExactlyInAnyOrderElementsOf(PUBLIC);
  }

  private static void reach(JavaClass type, Set<JavaClass> reached) {
    if (!type.getName().startsWith("dev.earmark.") || !reached.add(type)) {
      return;
    }
    type.getEnclosingClass().ifPresent(outer -> reach(outer, reached));
    type.getRawSuperclass().ifPresent(parent -> reach(parent, reached));
    type.getRawInterfaces().forEach(parent -> reach(parent, reached));
    for (JavaMember member : type.getMembers()) {
      boolean visible =
          member.getModifiers().contains(JavaModifier.PUBLIC)
              && !member.getModifiers().contains(JavaModifier.BRIDGE);
      if (visible
          && !member.isAnnotatedWith(Internal.class)
          && !type.getPackageName().contains(".internal")) {
        member
            .getAllInvolvedRawTypes()
            .forEach(used -> reach(used.getBaseComponentType(), reached));
      }
    }
  }

  /** A page's blocks are one program. Only the library's page must show its imports. */
  @Test
  void theManualsJavaCompiles(@TempDir Path folder) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                folder.toString(),
                "-cp",
                System.getProperty("java.class.path")));
    String everything =
        PUBLIC.stream().map(type -> "import " + type.getName() + ";").collect(Collectors.joining());
    for (File page : new File("docs").listFiles((parent, name) -> name.endsWith(".md"))) {
      Map<Boolean, String> lines =
          JAVA_BLOCK
              .matcher(Files.readString(page.toPath()))
              .results()
              .flatMap(block -> block.group(1).lines())
              .collect(
                  Collectors.partitioningBy(
                      line -> line.startsWith("import "), Collectors.joining("\n")));
      String name = "Page" + page.getName().replaceAll("\\W", "");
      String imports =
          page.toPath().equals(PAGE)
              ? ""
              : everything + "import java.util.*; import java.nio.file.*;";
      String source =
          "%s%s%nclass %s { void run() throws Exception {%n%s%n}}"
              .formatted(imports, lines.get(true), name, lines.get(false));
      words.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exitCode =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, words.toArray(String[]::new));
    assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
    assertThat(folder.resolve("Pagelibrarymd.java")).content().contains("Earmark.analyze");
  }
}
