// GaussDB(DWS): ordinary tables, and foreign tables on OBS, HDFS, GDS or another cluster.
parser grammar Dws;

tokens {
  ALWAYS, COMPRESS_MODE, GENERATED, IDENTITY,
  AUTHORIZATION, AUTOMAPPED, COMMIT, COMPRESS, DATA, DELTA, DICTIONARY, DISTINCT, DISTRIBUTE, EVERY,
  EXCLUDING, GROUP, HASH, IGNORE, INCLUDING, INDEX, INTO, LESS, LIMIT, LIST, LOG, MODIFY, MOVEMENT,
  NOCOMPRESS, NODE, NUMSTR, ONLY, OPTIMIZATION, OPTIONS, OWNER, PARTIAL, PER, POSITION, PREFIX,
  PRESERVE, QUERY, RANGE, READ, REJECT, REMOTE, REPLICATION, ROUNDROBIN, ROW, ROWS, SERVER, START,
  TABLESPACE, THAN, UNLOGGED, USING, VALID, VALUES, VOLATILE, WRAPPER, WRITE
}

dwsTable
  : CREATE modifiers+=tableModifier* TABLE guard=ifNotExists? table=tableName
    (LPAREN (elements+=dwsElement (COMMA elements+=dwsElement)*)? RPAREN | like=dwsLike)
    clauses+=dwsClause* EOF
  ;

dwsElement : like=dwsLike | item=element ;
dwsLike : LIKE table=tableName ((INCLUDING | EXCLUDING) (WORD | PARTITION))* ;

dwsColumnOption
  : COMPRESS_MODE? compression=(DELTA | PREFIX | DICTIONARY | NUMSTR | NOCOMPRESS)
  | position=POSITION group
  | ON UPDATE expression
  ;

dwsClause
  : WITH (parameters=properties | errorTable=tableName)
  | LOG INTO errorTable=tableName
  | remoteLog=REMOTE LOG text
  | rejectLimit=PER NODE REJECT LIMIT text
  | onCommit=ON COMMIT (PRESERVE | DELETE) ROWS
  | compress=(COMPRESS | NOCOMPRESS)
  | tablespace=TABLESPACE name
  | distribute=distribution
  | nodes=TO (GROUP name | NODE (nameList | bareNode=name))
  | PARTITION BY
    ( method=(RANGE | LIST | VALUES) columns=nameList partitions=partitionList?
    | columns=nameList AUTOMAPPED?
    )
  | rowMovement=(ENABLE | DISABLE) ROW MOVEMENT
  | COMMENT EQ? comment=text
  | SERVER server=name (OPTIONS opts=properties)?
  | (READ (ONLY | readWrite=WRITE) | writeOnly=WRITE ONLY)
  ;

distribution : DISTRIBUTE BY (replication=REPLICATION | ROUNDROBIN | HASH? columns=nameList) ;
partitionList : LPAREN (items+=dwsPartition (COMMA items+=dwsPartition)*)? RPAREN ;

dwsPartition
  : PARTITION name
    ( VALUES (LESS THAN)? group
    | START group (END group)? (EVERY group)?
    | END group
    )
    (TABLESPACE name)?
  ;

// Statements embedded in it are split off and read on their own.
dwsSchema
  : CREATE SCHEMA guard=ifNotExists? (owner=AUTHORIZATION id=name | id=name (owner=AUTHORIZATION name)?)
    (quota=WITH rest)? EOF
  ;

dwsServer
  : CREATE SERVER id=name (TYPE text)? (WORD text)? FOREIGN DATA WRAPPER name
    (OPTIONS opts=properties)? EOF
  ;

dwsSearchPath
  : SET (LOCAL | WORD)? (WORD (TO | EQ) | SCHEMA) first=schemaName (COMMA more+=schemaName)* EOF
  ;

schemaName : STRING | name ;

dwsAlter
  : ALTER FOREIGN? TABLE ifExists? ONLY? table=tableName actions+=dwsAction (COMMA actions+=dwsAction)* EOF
  ;

dwsAction
  : RENAME
    ( TO renamed=tableName
    | other=(PARTITION | CONSTRAINT) otherWords
    | COLUMN? target=name TO id=name
    )
  | ADD
    ( key=tableConstraint
    | partition=dwsPartition
    | LPAREN added+=placedColumn (COMMA added+=placedColumn)* RPAREN
    | COLUMN? guard=ifNotExists? added+=placedColumn
    )
  | ALTER COLUMN? target=name change=columnChange
  | MODIFY
    ( other=PARTITION otherWords
    | LPAREN modified+=modification (COMMA modified+=modification)* RPAREN
    | COLUMN? modified+=modification
    )
  | CHANGE COLUMN? target=name changed=placedColumn
  | DROP
    ( CONSTRAINT ifExists? droppedKey=name
    | other=PARTITION otherWords
    | COLUMN? ifExists? dropped=name
    )
    (CASCADE | RESTRICT)?
  | SET (SCHEMA moved=name | parameters=properties | other=~(SCHEMA | LPAREN) otherWords)
  | OPTIONS LPAREN opts+=optionChange (COMMA opts+=optionChange)* RPAREN
  | distribute=distribution
  | COMMENT EQ? comment=text
  | owner=OWNER TO name
  | other=~(RENAME | ADD | ALTER | MODIFY | CHANGE | DROP | SET | OPTIONS | DISTRIBUTE | COMMENT | OWNER | DOT | COMMA) otherWords
  ;

modification : id=name type=dataType? opts+=columnOption* ;
optionChange : drop=DROP id=name | (ADD | SET)? id=name value=text ;
