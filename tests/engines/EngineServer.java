import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintStream;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs statements on one real engine. Each line on stdin is a request, and gets one line on stdout.
 * See support/engines.py. It is written for Java 8, which Hive 3.1 needs.
 */
public abstract class EngineServer {
  static final Pattern NO_DATABASE = Pattern.compile(
      "(?:Database does not exist: |SCHEMA_NOT_FOUND\\] The schema (?:`spark_catalog`\\.)?`)(\\w+)");

  /** Empties the catalog, and starts a new session. */
  abstract void reset() throws Exception;

  /** Returns the statement's "table" or "rows", if it has any; throws if the engine refuses it. */
  abstract Map<String, Object> run(String sql) throws Exception;

  /** Starts one of the engine's network services. */
  void listen(String service) throws Exception {
    throw new UnsupportedOperationException(service);
  }

  /** The argument is the name of a subclass. */
  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);
    try {
      ScratchFs.skipHdfsEncryptionProbe();
      ((EngineServer) Class.forName(args[0]).getDeclaredConstructor().newInstance()).serve(out);
    } catch (Throwable error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0); // The engines leave threads behind; the caller removes their files.
  }

  void serve(PrintStream out) throws Exception {
    ObjectMapper json = new ObjectMapper();
    Scanner in = new Scanner(System.in, "UTF-8");
    while (in.hasNextLine()) {
      Map<String, Object> answer;
      try {
        answer = answer(json.readTree(in.nextLine()));
      } catch (Exception | LinkageError | AssertionError | StackOverflowError error) {
        error.printStackTrace();
        answer = object("error", describe(error));
      }
      out.println(json.writeValueAsString(answer));
    }
  }

  Map<String, Object> answer(JsonNode request) throws Exception {
    if (request.has("sql")) {
      String sql = request.get("sql").asText();
      return request.get("makeDatabases").asBoolean() ? runMakingDatabases(sql, new HashSet<>()) : run(sql);
    }
    if (request.has("listen")) {
      listen(request.get("listen").asText());
    } else {
      reset();
    }
    return object();
  }

  Map<String, Object> runMakingDatabases(String sql, Set<String> made) throws Exception {
    try {
      return run(sql);
    } catch (Exception error) {
      Matcher missing = NO_DATABASE.matcher(describe(error));
      if (!missing.find() || !made.add(missing.group(1))) throw error;
      run("CREATE DATABASE `" + missing.group(1) + "`");
      return runMakingDatabases(sql, made);
    }
  }

  /** The first line of the error, and of its deepest cause. */
  static String describe(Throwable error) {
    Throwable cause = error;
    while (cause.getCause() != null) cause = cause.getCause();
    String first = error.toString().trim().split("\n")[0];
    return cause == error ? first : first + " / " + cause.toString().trim().split("\n")[0];
  }

  static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    return map;
  }
}
