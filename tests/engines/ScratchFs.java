import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.file.Paths;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.shims.Hadoop23Shims;

/** Serves any scheme and host from the scratch tree, while paths keep the spelling they were given. */
public class ScratchFs extends RawLocalFileSystem {
  /** Paths below this folder, or the one that a client starts in, mean themselves. */
  static final String WORK = System.getenv("SCRATCH_WORK");
  static final File TREE = new File(WORK, "tree");

  private URI uri;

  /** Hive would otherwise take an hdfs: path for one of a real DistributedFileSystem. */
  static void skipHdfsEncryptionProbe() throws ReflectiveOperationException {
    Field supported = Hadoop23Shims.class.getDeclaredField("hdfsEncryptionSupport");
    supported.setAccessible(true);
    supported.set(null, false);
  }

  @Override public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    uri = name.resolve("/");
  }

  @Override public URI getUri() { return uri == null ? super.getUri() : uri; }

  @Override public String getScheme() { return getUri().getScheme(); }

  @Override protected void checkPath(Path path) {}

  @Override public void setPermission(Path path, FsPermission permission) {}

  @Override public void setOwner(Path path, String user, String group) {}

  @Override public File pathToFile(Path path) {
    String name = new Path(getWorkingDirectory(), path).toUri().getPath();
    java.nio.file.Path normal = Paths.get("/", name).normalize();
    boolean isOwn = normal.startsWith(WORK) || normal.startsWith(System.getProperty("user.dir"));
    return isOwn ? normal.toFile() : new File(TREE, normal.toString());
  }

  @Override public FileStatus getFileStatus(Path path) throws IOException {
    File file = pathToFile(path);
    if (!file.exists()) throw new FileNotFoundException(path + " does not exist");
    String user = System.getProperty("user.name");
    FsPermission permission = new FsPermission((short) (file.toString().contains("/staging/") ? 0700 : 0777));
    return new FileStatus(file.length(), file.isDirectory(), 1, 1 << 27, file.lastModified(), 0,
        permission, user, user, makeQualified(path));
  }

  @Override public FileStatus[] listStatus(Path path) throws IOException {
    String[] names = pathToFile(path).list();
    if (names == null) return new FileStatus[] {getFileStatus(path)};
    Arrays.sort(names);
    FileStatus[] children = new FileStatus[names.length];
    for (int i = 0; i < names.length; i++) {
      children[i] = getFileStatus(new Path(path, new Path(null, null, names[i])));
    }
    return children;
  }

  @Override public boolean mkdirs(Path path, FsPermission permission) {
    return pathToFile(path).mkdirs() || pathToFile(path).isDirectory();
  }

  @Override public boolean mkdirs(Path path) { return mkdirs(path, null); }

  /** Hadoop casts the file: scheme to LocalFileSystem. */
  public static class Local extends LocalFileSystem {
    public Local() { super(new ScratchFs()); }

    /** A MapReduce job uploads its jar from outside the tree; run in process, it never opens the copy. */
    @Override public void copyFromLocalFile(boolean move, Path from, Path to) throws IOException {
      if (from.getName().endsWith(".jar")) createNewFile(to);
      else super.copyFromLocalFile(move, from, to);
    }
  }
}
