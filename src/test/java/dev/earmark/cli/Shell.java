package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A folder in which bash runs the real launcher, linked there as {@code ./earmark}. */
record Shell(Path folder) {
  /** Sets the folder up with copies of {@code audio/} and {@code config/}. */
  static Shell in(Path folder) throws IOException, InterruptedException {
    Files.createSymbolicLink(folder.resolve("earmark"), Path.of("earmark").toAbsolutePath());
    Shell shell = new Shell(folder);
    shell.run("cp -R \"$PROJECT/audio\" \"$PROJECT/config\" . && earmark --version").ok();
    return shell;
  }

  Run run(String script) throws IOException, InterruptedException {
    Path out = folder.resolve(".stdout");
    Path err = folder.resolve(".stderr");
    ProcessBuilder bash = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script);
    bash.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    bash.environment().put("PATH", folder + File.pathSeparator + System.getenv("PATH"));
    bash.environment().put("PROJECT", Path.of("").toAbsolutePath().toString());
    Process process = bash.start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as(script).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
