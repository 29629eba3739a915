-- args: convert -f hive -t dws
CREATE TABLE a (名称 STRING COMMENT '名', id INT) STORD AS ORC;
CREATE TABLE b (id, name STRING);
CREATE TABLE c (id INT) USING parquet;
CREATE TABLE d (id INT name STRING);
CREATE TABLE IF NOT EXIST e (id INT);
CREATE TABLE f (id VARCHR(10)) STORED AS PARQET;
CRATE TABLE g (id INT);
CREATE TABLE h (id INT) STORED AS PARQET;
-- == stdout
-- R001: the statement on line 1 is not converted (syntax-error)
-- R001: the statement on line 2 is not converted (syntax-error)
-- R001: the statement on line 3 is not converted (syntax-error)
-- R001: the statement on line 4 is not converted (syntax-error)
-- R001: the statement on line 5 is not converted (syntax-error)
-- R020: the statement on line 6 is not converted (unknown-type)
-- R006: the statement on line 7 is not converted (not-a-statement)
-- R001: the statement on line 8 is not converted (syntax-error)
-- == stderr
error[R001]: found `STORD` where a keyword belongs; did you mean `STORED`?
 --> <stdin>:1:48
1 | CREATE TABLE a (名称 STRING COMMENT '名', id INT) STORD AS ORC;
  |                                                   ^^^^^
  = Correct the statement, or check that --from names the right dialect.

error[R001]: found `,`, expected a type
 --> <stdin>:2:19
2 | CREATE TABLE b (id, name STRING);
  |                   ^

error[R001]: found `USING`, which Hive does not have; is this Spark?
 --> <stdin>:3:25
3 | CREATE TABLE c (id INT) USING parquet;
  |                         ^^^^^

error[R001]: found `name`, expected `(`, `,`, `)`, `CHECK`, `COLLATE`, `COMMENT`, `CONSTRAINT`, `DEFAULT`, `FOREIGN`, `NOT`, `NULL`, `ON`, `PRIMARY`, `REFERENCES` or another clause
 --> <stdin>:4:24
4 | CREATE TABLE d (id INT name STRING);
  |                        ^^^^

error[R001]: found `EXIST` where a keyword belongs; did you mean `EXISTS`?
 --> <stdin>:5:21
5 | CREATE TABLE IF NOT EXIST e (id INT);
  |                     ^^^^^

error[R020]: Hive has no type `VARCHR(10)`; did you mean `VARCHAR(10)`?
 --> <stdin>:6:20
6 | CREATE TABLE f (id VARCHR(10)) STORED AS PARQET;
  |                    ^^^^^^^^^^
  = Correct it, or say what it becomes with `types` in ddlport.toml.

error[R006]: no statement starts with `CRATE`; did you mean `CREATE`?
 --> <stdin>:7:1
7 | CRATE TABLE ...
  | ^^^^^
  = Correct it, or turn it into a comment.

error[R001]: there is no file format `PARQET`; did you mean `PARQUET`?
 --> <stdin>:8:35
8 | CREATE TABLE h (id INT) STORED AS PARQET;
  |                                   ^^^^^^

      1  error[R020] unknown-type
      1  error[R006] not-a-statement
      6  error[R001] syntax-error
0 tables converted (0 changed), 7 failed; 8 errors, 0 warnings, 0 notes
-- == exit 1
