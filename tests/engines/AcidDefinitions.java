package org.apache.hadoop.hive.ql.lockmgr;

/** Lets a Hive whose metastore has no transaction tables define an ACID table, though not write to it. */
public class AcidDefinitions extends DummyTxnManager {
  @Override public boolean supportsAcid() { return true; }
}
