-- args: types -f dws -t dws --as foreign --mapping vendor
-- == stdout
Source                                                      Target        Where  Code  Why
BOOLEAN, BOOL                                               BOOLEAN
TINYINT, INT1                                               SMALLINT             T001  ORC's one-byte integer is signed
SMALLINT, INT2, SMALLSERIAL                                 SMALLINT
INTEGER, INT, INT4                                          INTEGER
BIGINT, INT8, BIGSERIAL                                     BIGINT
REAL, FLOAT4                                                FLOAT4
DOUBLE PRECISION, FLOAT8, BINARY_DOUBLE                     FLOAT8
NUMERIC(p,s), DECIMAL(p,s), DEC(p,s), p up to 38            DECIMAL(p,s)
NUMERIC, DECIMAL, DEC                                       TEXT                 T014  a foreign column stops at 38 digits
MONEY                                                       NUMERIC              T015  a bare NUMERIC becomes (38,0) in a foreign table
CHAR(n), CHARACTER(n), NCHAR(n), n up to 10485760           CHAR(n)
CHAR, CHARACTER, NCHAR                                      TEXT
VARCHAR(n), VARCHAR2(n), CHAR VARYING(n), n up to 10485760  VARCHAR(n)
VARCHAR, VARCHAR2, CHAR VARYING                             TEXT
NVARCHAR2, NVARCHAR                                         TEXT                       an ORC foreign table has no such type
TEXT, CLOB                                                  TEXT
BYTEA                                                       BYTEA
BLOB, RAW                                                   BYTEA                T022  an ORC foreign table has no such type
DATE                                                        TIMESTAMP            T006  DWS writes a DATE to ORC as a timestamp
TIME, TIME WITHOUT TIME ZONE                                TEXT                 T013  an ORC foreign table has no such type
TIME WITH TIME ZONE, TIMETZ                                 TEXT                 T013  an ORC foreign table has no such type
TIMESTAMP, TIMESTAMP WITHOUT TIME ZONE                      TIMESTAMP
TIMESTAMP WITH TIME ZONE, TIMESTAMPTZ                       TIMESTAMP            T009  foreign tables have no time zones
SMALLDATETIME                                               TIMESTAMP
INTERVAL                                                    VARCHAR(128)         T013  an ORC foreign table has no such type
JSON                                                        TEXT                 T013  an ORC foreign table has no such type
JSONB                                                       TEXT                 T013  an ORC foreign table has no such type
any[]                                                       TEXT                 T013  an ORC foreign table has no such type
UUID, XML, BIT, INET, POINT and the like                    TEXT                 T013  an ORC foreign table has no such type
a user's type                                               TEXT                 T013  an ORC foreign table has no such type
-- == stderr
-- == exit 0
