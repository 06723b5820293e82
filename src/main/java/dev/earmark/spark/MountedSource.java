package dev.earmark.spark;

import dev.earmark.io.Source;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file or folder at the same path on every machine. A list that lies in it may name URIs. */
record MountedSource(Source local) implements Source {
  @Override
  public Source resolve(String path) {
    return HadoopSource.isUri(path) ? HadoopSource.of(path) : local.resolve(path);
  }

  @Override
  public @Nullable Source parent() {
    Source folder = local.parent();
    return folder == null ? null : new MountedSource(folder);
  }

  @Override
  public String name() {
    return local.name();
  }

  @Override
  public Source named(String name) {
    return new MountedSource(local.named(name));
  }

  @Override
  public InputStream open() {
    return local.open();
  }

  @Override
  public long size() {
    return local.size();
  }

  @Override
  public @Nullable Path file() {
    return local.file();
  }

  @Override
  public Kind kind() {
    return local.kind();
  }

  @Override
  public String location() {
    return local.location();
  }

  @Override
  public List<Source> list() {
    return local.list();
  }
}
