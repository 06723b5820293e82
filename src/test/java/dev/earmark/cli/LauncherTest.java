package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and the whole process: what the tests in one JVM cannot see. */
@Tag("data")
class LauncherTest {
  private static Shell shell;

  @BeforeAll
  static void fitAModel(@TempDir Path folder) throws Exception {
    shell = Shell.in(folder);
    shell.run("earmark fit audio -o model.json --iterations 2").ok();
  }

  @Test
  void printsNothingButResultsInAPipe() throws Exception {
    Run run = shell.run("earmark score -m model.json audio/takes --format csv").ok();
    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .startsWith("file,label,frames,log_likelihood,per_frame,unusualness,findings\n");
  }

  @Test
  void plainJavaAndAGermanLocaleGiveTheSameRows() throws Exception {
    String job = " score -m model.json audio --format csv";
    String expected = shell.run("earmark" + job).ok().out();
    assertThat(shell.run("java -jar \"$PROJECT/target/earmark.jar\"" + job).ok().out())
        .isEqualTo(expected);
    String german = "JAVA_OPTS='-Duser.language=de -Duser.country=DE -XX:+UseG1GC' earmark";
    assertThat(shell.run(german + job).ok().out()).isEqualTo(expected);
  }

  @Test
  void opensAccentedNamesInTheCLocale() throws Exception {
    Run run =
        shell.run(
            """
            name=$(printf 'caf\\303\\251 one.wav')
            cp "$(find audio -name '*.wav' -print -quit)" "$name"
            LC_ALL=C earmark score -m model.json "$name" --format csv
            """);
    assertThat(run.ok().column("file")).containsExactly("café one.wav");
  }

  @Test
  void aClosedPipeIsQuietAndAFullDiskIsNot() throws Exception {
    Run closed =
        shell.run("earmark tag -m model.json audio/{words,takes,session} --format csv | head -1");
    assertThat(closed.ok().err()).isEmpty();
    assertThat(shell.run("earmark --help > /dev/full").refusal()).contains("standard output");
  }

  @Test
  void runningOutOfMemoryNamesTheRemedy() throws Exception {
    String job = "earmark fit audio -o big.json --features raw --states 500 --components 1000";
    assertThat(shell.run("JAVA_OPTS=-Xmx24m " + job + " -q").refusal()).contains("JAVA_OPTS=-Xmx");
  }

  @Test
  void saysWhenJavaIsMissingOrTooOld() throws Exception {
    assertThat(shell.run("JAVA_HOME= PATH=/none \"$BASH\" ./earmark").refusal())
        .contains("Java is missing");
    Run old =
        shell.run(
            """
            mkdir -p old/bin
            printf '#!/bin/sh\\necho '"'"'java version "1.8.0_202"'"'"' >&2\\n' > old/bin/java
            chmod +x old/bin/java
            JAVA_HOME=$PWD/old earmark --version
            """);
    assertThat(old.refusal()).contains("too old", "17");
  }

  @Test
  void saysHowToGetSpark() throws Exception {
    Run run = shell.run("SPARK_HOME=$PWD earmark score --spark local -m model.json audio");
    assertThat(run.refusal()).contains("SPARK_HOME", "spark.apache.org");
  }

  @Test
  void bashCompletesCommandsOptionsAndChoices() throws Exception {
    Run run =
        shell.run(
            """
            eval "$(earmark completion bash)"
            offer() { COMP_WORDS=(earmark "$@"); COMP_CWORD=$#; _earmark; echo "${COMPREPLY[*]}"; }
            offer cl
            offer score --tot
            offer score --format j
            """);
    assertThat(run.ok().out().lines()).containsExactly("classify", "--total", "json");
  }

  @Test
  void takesACollectorAndPresetsHoweverJavaIsStarted() throws Exception {
    Run run =
        shell
            .run("_JAVA_OPTIONS=-XX:+UseG1GC earmark features audio/takes --config kaldi -o one")
            .ok();
    assertThat(run.err()).isEmpty();
    shell
        .run(
            "java -jar \"$PROJECT/target/earmark.jar\" features audio/takes --config kaldi -o two && diff -r one two")
        .ok();
  }
}
