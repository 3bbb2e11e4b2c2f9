"""Flags that become required, routes that lose a method, and fields that are serialised under another name.

A row is a file, an edit of it, and the differences that it makes. With none, it is an innocent twin.
"""

import pytest

ARGPARSE = "p.add_argument(\n  '-o', '--out',\n  type=lambda a: int(f(a)),\n  help='1) Where',\n)\n"
CLICK = "@click.command()\n@click.option('--out')\ndef _run(out): pass\n"
COMMANDER = "program\n  .option('-o, --out <path>', 'Where')\n  .option('--dry')\n"
COBRA = 'package main\nfunc init() {\n\tcmd.Flags().String("out", "", "")\n}'
CLAP = "#[derive(Parser)]\nstruct Args {\n  #[arg(long)]\n  out: Option<String>,\n}"
BUILT = 'fn f() { c.arg(Arg::new("out").long("out")).arg(Arg::new("in").required(true)) }'
SWIFT = "struct Run: ParsableCommand {\n  @Option var out: String?\n}"
REQUIRED = "--out required"
FLAGS = [
    ("a.py", ARGPARSE, "  help", "  required=True,\n  help", REQUIRED),
    ("a.py", ARGPARSE, "  help", "  required=False,\n  help", ""),
    ("a.py", ARGPARSE, "  help", "  # required=True,\n  help", ""),
    ("a.py", ARGPARSE, "  help", "  required=_strict,\n  help", REQUIRED + "?"),
    ("a.py", ARGPARSE, "Where", "required=True", ""),
    ("a.py", ARGPARSE, "\n)", "\n)\np.add_argument('--to', required=True)", "--to required"),
    ("a.py", ARGPARSE, "\n)", "\n)\np.add_argument('--to')", ""),
    ("a.py", ARGPARSE, "\n)", "\n)\ns.add_parser('b').add_argument('--to', required=True)", "--to required?"),
    ("a.py", "p.add_argument('--out', required=True)", "True", "True, help='Where'", ""),
    ("a.py", ARGPARSE, "\n)", "\n)\np.add_argument('path')", "path required"),
    ("a.py", ARGPARSE, "\n)", "\n)\np.add_argument('path', nargs='?')", ""),
    ("a.py", "p.add_argument('path')", "path", "file", ""),
    ("a.py", "p.add_argument('path')", ")", "); p.add_argument('to')", "to required"),
    ("a.py", "def _f(out: str = Option('a', '--out')): pass", "--out", "--to", "--out removed"),
    ("a.py", ARGPARSE, "'-o', ", "", "-o removed"),
    ("a.py", ARGPARSE, "'-o', '--out'", "'--out', '-o'", ""),
    ("a.py", ARGPARSE, "--out", "--out-dir", "--out removed"),
    ("a.py", "p.add_argument('--dry-run')", "y-r", "y_r", "--dry-run removed"),
    ("a.py", "p.add_argument('--out')", "p.", "# p.", "--out removed"),
    ("a.py", CLICK * 2 + "#", CLICK + "#", "", "--out removed?"),
    ("a.py", "def _f(a=Option('a', '--out')): pass", "'a'", "...", REQUIRED),
    ("a.py", "def _f(a=Option('a', '--out')): pass", "'a'", "'b'", ""),
    ("a.py", CLICK, "'--out'", "'--out', required=True", REQUIRED),
    ("a.py", CLICK, "'--out'", "'--out', required=True, default='a'", ""),
    ("a.js", COMMANDER, ".option('-o", ".requiredOption('-o", REQUIRED),
    ("a.js", COMMANDER, "'Where')", "'Where').requiredOption('--to <a>', 'To', 'b')", ""),
    ("a.js", "p.addOption(new Option('--out <a>'))", "')", "').makeOptionMandatory()", REQUIRED),
    ("a.js", "y.option('out', { type: 'string' })", " }", ", demandOption: true }", REQUIRED),
    ("a.go", COBRA, "\n}", '\n\tcmd.MarkFlagRequired("out")\n}', REQUIRED),
    ("a.go", COBRA, "\n}", '\n\tcmd.MarkFlagFilename("out")\n}', ""),
    ("a.rs", CLAP, "Option<String>", "String", REQUIRED),
    ("a.rs", CLAP, "long)]\n  out: Option<String>", 'long, default_value = "a")]\n  out: String', ""),
    ("a.rs", CLAP, "\n}", '\n  #[arg(long = "to")]\n  target: PathBuf,\n}', "--to required"),
    ("a.rs", CLAP, "\n}", "\n  #[arg(long)]\n  dry: bool,\n  #[arg(long)]\n  tags: Vec<String>,\n}", ""),
    ("a.rs", CLAP, "\n}", "\n}\nenum Do {\n  Send {\n#[arg(long)]\nto: u8 }\n}", "--to required?"),
    ("a.rs", CLAP, "long", "long, required = true", REQUIRED),
    ("a.rs", BUILT, 'long("out")', 'long("out").required(true)', REQUIRED),
    ("a.rs", BUILT, 'long("out")', 'long("out").help("Where")', ""),
    ("A.java", 'class A { @Option(names = "--out") String o; }', '")', '", required = true)', REQUIRED),
    ("A.kt", 'private val o by option("--out")', '")', '").int().required()', REQUIRED),
    ("A.scala", 'private val o = opt[Int]("out")', '")', '").required()', REQUIRED),
    ("A.cs", 'var o = new Option<int>("--out");', ");", ") { IsRequired = true };", REQUIRED),
    ("a.rb", "option :out", ":out", ":out, required: true", REQUIRED),
    ("a.dart", "void _f() { p.addOption('out'); }", "')", "', mandatory: true)", REQUIRED),
    ("a.cc", 'void f() { app.add_option("-o,--out", o); }', "o);", "o)->required();", REQUIRED),
    ("A.swift", SWIFT, "String?", "String", REQUIRED),
    ("A.swift", SWIFT, "String?", 'String = "a"', ""),
]  # fmt: skip

FLASK = "@app.route('/a', methods=['GET', 'POST'])\ndef _a(): pass\n"
LONG = "@app.route(\n  '/a',\n  b=1,\n  c=1,\n  d=1,\n  e=1,\n)\ndef _a(): pass\n"
GROUPED = "_r = APIRouter(prefix='/v1')\n@_r.get('/a')\ndef _a(): pass"
SPRING = 'class A { @RequestMapping(value = "/a", method = {GET, RequestMethod.POST}) void a() {} }'
AXUM = 'fn f() { r.route("/a", get(list).post(delete)) }'
OPEN_API = (
    "paths:\n  /a:\n    get:\n      properties:\n        put: {}\n\n    post: {}\n  /b:\n    post: {}\n"
)
NO_POST = "POST /a removed"
ROUTES = [
    ("a.py", FLASK, ", 'POST'", "", NO_POST),
    ("a.py", FLASK, ", methods=['GET', 'POST']", "", NO_POST),
    ("a.py", FLASK, "route('/a', methods=['GET', 'POST'])", "get('/a')", NO_POST),
    ("a.py", FLASK, "route('/a', methods=['GET', 'POST'])", "get('/a')\n@app.post('/a')", ""),
    ("a.py", FLASK, "['GET', 'POST']", "('post', 'put', 'get')", ""),
    ("a.py", FLASK, "['GET', 'POST']", "_BOTH", "GET /a removed?, POST /a removed?"),
    ("a.py", FLASK, "'POST'", "*_WRITES", "POST /a removed?"),
    ("a.py", LONG, "e=1,", "e=1,\n  methods=['POST'],", "GET /a removed"),
    ("a.py", LONG, "e=1,", "e=1,\n  methods=['GET', 'POST'],", ""),
    ("a.py", GROUPED, "/v1", "/v2", "/v1 removed?"),
    ("a.py", "@r.get('/v1/a')\ndef _a(): pass", "/v1", "", "GET /v1/a removed?"),
    ("a.py", "@r.get('/v1/a')\ndef _a(): pass", "@r.get('/v1/a')\ndef _a(): pass", GROUPED, ""),
    ("A.java", 'class A { @POST @Path("/a") void add() {} }', "POST", "PUT", "POST add removed?"),
    ("A.cs", "class A { [HttpPost] [HttpPut] void Add() {} }", "[HttpPost]", "", "POST Add removed?"),
    ("A.cs", "class A { [HttpPost] void Add() {} }", "] ", "] [HttpPut] ", ""),
    ("A.java", SPRING, ", RequestMethod.POST", "", NO_POST),
    ("A.java", SPRING, ", method = {GET, RequestMethod.POST}", "", ""),
    ("a.go", 'func f() { r.HandleFunc("/a", a).Methods("GET", "POST") }', ', "POST"', "", NO_POST),
    ("a.go", 'func f() { r.HandleFunc("/a", a).Methods("POST") }', '"POST"', "http.MethodPost", ""),
    ("a.go", 'func f() { r.HandleFunc("/a", a) }', '"/a', '"GET /a', "/a removed?"),
    ("a.rs", AXUM, ".post(delete)", "", NO_POST),
    ("a.rs", AXUM, "delete", "remove", ""),
    ("a.php", "<?php #[Route('/a', methods: ['GET', 'POST'])] function a() {}", ", 'POST'", "", NO_POST),
    ("a.php", "<?php Route::match(['get', 'post'], '/a', $a);", ", 'post'", "", NO_POST),
    ("a.js", "router.route('/a')\n  .get(list)\n  .post(add)", ".post(add)", "", NO_POST),
    ("a.js", "router.route('/a').get((q) => db.delete(q))", "delete", "drop", ""),
    ("a.rb", "match '/a', to: 'a#b', via: [:get, :post]", ", :post", "", NO_POST),
    ("openapi.yml", OPEN_API, "    post: {}\n  /b", "  /b", NO_POST),
    ("openapi.yml", OPEN_API, "put", "size", ""),
]  # fmt: skip

SERDE = '#[derive(Deserialize)]\nstruct A {\n  #[serde(rename = "max")]\n  most: u8,\n  page_size: u8,\n}'
TAGS = 'package main\ntype a struct {\n\tMost int `json:"max_size,omitempty" yaml:"max_size"`\n}'
PYDANTIC = "class _A(BaseModel):\n    most: int = Field(1, alias='max')\n    size: int = 1\n"
JACKSON = 'class A {\n  @JsonProperty("max")\n  private int most;\n}'
NO_MAX = "max removed"
KEYS = [
    ("a.rs", SERDE, '"max"', '"top"', NO_MAX),
    ("a.rs", SERDE, '"max"', '"top", alias = "max"', ""),
    ("a.rs", SERDE, "most", "top", ""),
    ("a.rs", SERDE, "struct A", "struct B", ""),
    ("a.rs", SERDE, '#[serde(rename = "max")]\n  most', "max", ""),
    ("a.rs", SERDE, '#[serde(rename = "max")]', "", NO_MAX + "?"),
    ("a.rs", SERDE, "page_size", "size", "page_size removed?"),
    ("a.rs", SERDE, "page_size", '#[serde(rename = "size")]\n  page_size', "page_size removed?"),
    ("a.rs", SERDE, "page_size", '#[serde(rename = "page_size")]\n  size', ""),
    ("a.rs", SERDE, "struct", '#[serde(rename_all = "camelCase")]\nstruct', "page_size removed?"),
    ("a.go", TAGS, 'json:"max_size', 'json:"maxSize', "max_size removed"),
    ("a.go", TAGS, "max_size", "maxSize", "max_size removed"),
    ("a.go", TAGS, "max_size", "top", "max_size removed"),
    ("a.go", TAGS, ",omitempty", "", ""),
    ("a.go", TAGS, "Most", "Top", ""),
    ("a.go", TAGS, 'size"`', 'size" env:"MOST"`', ""),
    ("a.go", "package main\ntype a struct {\n\tMost int\n}", "int", 'int `json:"max"`', "Most removed?"),
    ("a.py", PYDANTIC, "'max'", "'top'", NO_MAX),
    ("a.py", PYDANTIC, "alias='max'", "validation_alias=AliasChoices('top', 'max')", ""),
    ("a.py", PYDANTIC, "size: int = 1", "size: int = 2\n    more: int = Field(1, alias='b')", ""),
    ("A.java", JACKSON, '"max"', '"top"', NO_MAX),
    ("A.java", JACKSON, '"max"', 'value = "max", index = 1', ""),
    ("A.java", 'record A(@JsonProperty("max") int most) {}', '"max"', '"top"', NO_MAX),
    ("A.kt", 'internal class A(@SerialName("max") val most: Int)', '"max"', '"top"', NO_MAX),
    ("A.cs", 'class A { [JsonPropertyName("max")] int Most { get; set; } }', '"max"', '"top"', NO_MAX),
    ("a.dart", "class _A {\n  @JsonKey(name: 'max')\n  int most = 1;\n}", "'max'", "'top'", NO_MAX),
]  # fmt: skip


@pytest.mark.parametrize(("path", "text", "old", "new", "expected"), FLAGS + ROUTES + KEYS)
def test_an_edit(compare, path, text, old, new, expected):
    assert old in text
    assert compare({path: text}, {path: text.replace(old, new)}) == expected


@pytest.mark.parametrize(
    ("end", "text"), [("py", "p.add_argument('--out', required=True)"), ("py", FLASK), ("rs", SERDE)]
)
def test_a_move_to_another_file_breaks_nothing(compare, end, text):
    assert compare({f"a.{end}": text, f"b.{end}": ""}, {f"a.{end}": "", f"b.{end}": text}) == ""
