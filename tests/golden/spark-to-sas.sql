-- args: convert -f spark -t sas --diagnostics concise
CREATE TABLE hr.shift (id BIGINT NOT NULL, starts VARCHAR(20) COMMENT 'Start', pay DECIMAL(9,2), note STRING)
COMMENT 'R&D shifts' TBLPROPERTIES ('SASFMT:starts' = 'TIME(8.0)');
-- == stdout
options validvarname=any validmemname=extend;
proc sql;

%if not %sysfunc(exist(work.shift)) %then %do;
create table work.shift(label='R&D shifts')
  (
   id char(20) format=$20. informat=$20.,
   starts num format=TIME8. informat=TIME8. label='Start',
   pay num format=9.2 informat=9.2,
   note char(32767) format=$32767. informat=$32767.
  );
%end;

quit;
-- == stderr
<stdin>:1:14: note[N006]: tables of `hr` and other unmapped databases go to WORK
<stdin>:1:27: warning[T014]: `BIGINT` becomes `char(20) format=$20.` to keep every digit; `types` in ddlport.toml can choose a number
<stdin>:1:34: warning[L003]: dropped `NOT NULL`: the source does not enforce it
<stdin>:1:103: warning[T019]: columns without a length get 32767 bytes each and longer values are cut; a row takes 32803 bytes
-- == exit 0
