package dev.earmark.spark;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A file or folder in any of Hadoop's file systems. Each question costs a request, so it asks once.
 */
final class HadoopSource implements Source {
  private static final long serialVersionUID = 1;
  private static final Pattern URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

  private record Status(Kind kind, long size) implements Serializable {
    static Status of(FileStatus found) {
      return new Status(found.isDirectory() ? Kind.FOLDER : Kind.FILE, found.getLen());
    }
  }

  private interface Request<R> {
    R send(FileSystem system) throws IOException;
  }

  /** This machine's Hadoop settings, under the application's {@code spark.hadoop.*}. */
  private static final class Settings {
    static final Configuration HADOOP = new Configuration();

    static {
      HADOOP.setClassLoader(HadoopSource.class.getClassLoader());
      // The cache of file systems asks for the user in a way that Java 24 removed.
      HADOOP.setBoolean("fs.file.impl.disable.cache", true);
      SparkConf spark = SparkEnv.get() == null ? new SparkConf() : SparkEnv.get().conf();
      for (Tuple2<String, String> setting : spark.getAllWithPrefix("spark.hadoop.")) {
        HADOOP.set(setting._1(), setting._2());
      }
    }
  }

  private final String name;
  private final Path path;
  private @Nullable Status status;

  private HadoopSource(String name, Path path, @Nullable Status status) {
    this.name = name;
    this.path = path;
    this.status = status;
  }

  static boolean isUri(String text) {
    return URI.matcher(text).lookingAt();
  }

  static HadoopSource of(String uri) {
    try {
      return new HadoopSource(uri, new Path(uri), null);
    } catch (IllegalArgumentException malformed) {
      throw InputException.causedBy(
          malformed, "%s: not a usable URI; write it like hdfs://host/folder", uri);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Source named(String other) {
    return new HadoopSource(other, path, status);
  }

  @Override
  public InputStream open() {
    InputException.require(kind() != Kind.FOLDER, "%s: this is a folder; name a file in it", name);
    return ask(system -> system.open(path));
  }

  @Override
  public long size() {
    if (kind() == Kind.MISSING) {
      throw failure(new NoSuchFileException(name));
    }
    return status().size;
  }

  /** A local file is still spared by outputs when it is named by URI. */
  @Override
  public java.nio.file.@Nullable Path file() {
    return "file".equals(path.toUri().getScheme())
        ? java.nio.file.Path.of(path.toUri().getPath())
        : null;
  }

  @Override
  public Kind kind() {
    return status().kind;
  }

  private Status status() {
    if (status == null) {
      status = ask(this::lookUp);
    }
    return status;
  }

  private Status lookUp(FileSystem system) throws IOException {
    try {
      return Status.of(system.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return new Status(Kind.MISSING, 0);
    }
  }

  @Override
  public String location() {
    return path.toString();
  }

  @Override
  public List<Source> list() {
    List<Source> children = new ArrayList<>();
    for (FileStatus found : ask(system -> system.listStatus(path))) {
      String child = found.getPath().getName();
      children.add(new HadoopSource(nameOf(child), below(child), Status.of(found)));
    }
    return children;
  }

  @Override
  public @Nullable Source parent() {
    Path folder = path.getParent();
    String given = name.substring(0, name.lastIndexOf('/') + 1);
    return folder == null ? null : new HadoopSource(given, folder, null);
  }

  @Override
  public Source resolve(String other) {
    if (isUri(other)) {
      return of(other);
    }
    return new HadoopSource(other.startsWith("/") ? other : nameOf(other), below(other), null);
  }

  /** The child is given in parts, or a colon in its name would be read as a scheme's. */
  private Path below(String child) {
    return new Path(path, new Path(null, null, child.startsWith("/") ? child : "./" + child));
  }

  private String nameOf(String child) {
    return name.isEmpty() || name.endsWith("/") ? name + child : name + "/" + child;
  }

  /** Hadoop reports an unknown host or a missing connector with unchecked exceptions. */
  private <R> R ask(Request<R> request) {
    try {
      return request.send(path.getFileSystem(Settings.HADOOP));
    } catch (FileNotFoundException missing) {
      throw failure(new NoSuchFileException(name));
    } catch (IOException | RuntimeException refused) {
      String cause = String.valueOf(refused.getMessage()).lines().findFirst().orElse("");
      throw InputException.causedBy(
          refused,
          "%s: cannot be read (%s); %s",
          name,
          cause,
          cause.contains("getSubject")
              ? "this Hadoop needs Java 17 or 21, so set JAVA_HOME to one of those"
              : "check the URI, and that Spark has its connector and access");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HadoopSource same && path.equals(same.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
