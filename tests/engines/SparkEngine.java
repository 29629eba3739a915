import static scala.collection.JavaConverters.mapAsJavaMap;
import static scala.collection.JavaConverters.seqAsJavaList;

import java.util.*;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.types.StructType;

/** Spark 3.5 or 4, with the settings of hive-site.xml and the system properties. */
public final class SparkEngine extends EngineServer {
  SparkSession spark = SparkSession.builder().enableHiveSupport().getOrCreate();

  @Override void reset() {
    spark.sessionState().catalog().reset();
    spark = spark.newSession();
    SparkSession.setActiveSession(spark);
  }

  @Override Map<String, Object> run(String sql) throws Exception {
    spark.sessionState().catalog().invalidateAllCachedTables(); // another engine may have changed them
    LogicalPlan plan = spark.sessionState().sqlParser().parsePlan(sql);
    Dataset<Row> result = spark.sql(sql);
    TableIdentifier made = tableMadeBy(plan);
    if (made != null) return object("table", describe(made));
    String[] names = new String[result.columns().length];
    if (names.length == 0) return object();
    Arrays.setAll(names, i -> "c" + i);
    String[] casts = Arrays.stream(names).map(column -> "string(" + column + ")").toArray(String[]::new);
    List<Object> rows = new ArrayList<>();
    for (Row row : result.toDF(names).selectExpr(casts).collectAsList()) rows.add(seqAsJavaList(row.toSeq()));
    return object("rows", rows);
  }

  static TableIdentifier tableMadeBy(LogicalPlan plan) {
    if (plan instanceof CreateTableLikeCommand like) return like.targetTable();
    if (!(plan instanceof V2CreateTablePlan create && create.name() instanceof UnresolvedIdentifier name)) return null;
    List<String> parts = seqAsJavaList(name.nameParts());
    int last = parts.size() - 1;
    return new TableIdentifier(parts.get(last), scala.Option.apply(last > 0 ? parts.get(last - 1) : null));
  }

  static Object orNull(scala.Option<?> option) { return option.isDefined() ? option.get().toString() : null; }

  static List<?> columns(StructType schema) {
    return Arrays.stream(schema.fields()).map(f -> object("name", f.name(), "type", f.dataType().catalogString(),
        "comment", orNull(f.getComment()), "nullable", f.nullable(),
        "default", orNull(f.getCurrentDefaultValue()))).collect(Collectors.toList());
  }

  Map<String, Object> describe(TableIdentifier name) throws Exception {
    CatalogTable table = spark.sessionState().catalog().getTableRawMetadata(name);
    return object("database", table.database(), "name", table.identifier().table(), "type", table.tableType().name(),
        "comment", orNull(table.comment()),
        "columns", columns(table.dataSchema()), "partition_columns", columns(table.partitionSchema()),
        "provider", orNull(table.provider()), "serde", orNull(table.storage().serde()),
        "location", orNull(table.storage().locationUri()),
        "serde_properties", new TreeMap<>(mapAsJavaMap(table.storage().properties())),
        "properties", new TreeMap<>(mapAsJavaMap(table.properties())));
  }
}
