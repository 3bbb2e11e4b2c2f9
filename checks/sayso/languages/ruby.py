from sayso.languages.api import (
    METHOD,
    METHODS,
    Api,
    Calls,
    Form,
    Inheritance,
    Interfaces,
    Packaging,
    Types,
    Visibility,
)
from sayso.languages.language import (
    NEVER,
    SAYS_LATER,
    TRUE_OR_ABSENT,
    VALUE,
    Assertions,
    Formatting,
    Language,
    Layout,
    Lexical,
    Naming,
    Shapes,
    Silencers,
    Slips,
    Stubs,
    Testing,
)
from sayso.languages.undoing import Tripwire, Undoing, by_type

_NAME = "[(simple_symbol) (delimited_symbol) (string)] @name"

_DEFINITIONS = f"""
(method name: (_) @name) @function
(singleton_method object: (_) @owner name: (_) @name) @function
(alias name: (_) @name) @function
(class name: (scope_resolution scope: (_) @owner name: (_) @name)) @type
(module name: (scope_resolution scope: (_) @owner name: (_) @name)) @type
(class name: [(constant) (scope_resolution !scope)] @name) @type
(module name: [(constant) (scope_resolution !scope)] @name) @type
(assignment left: (scope_resolution scope: (_) @owner name: (_) @name)) @variable
(assignment left: [
  (constant) (identifier) (instance_variable) (class_variable) (global_variable) (left_assignment_list)
  (scope_resolution !scope)
] @name) @variable
(operator_assignment left: (_) @name operator: "||=") @variable
(hash (pair key: (_) @name) @variable)

; Calls that define their first argument, then those that define each of them.
(call method: (identifier) @_call arguments: (argument_list . {_NAME})
  (#any-of? @_call "define_method" "define_singleton_method" "alias_method" "scope" "task")) @function
(call method: (identifier) @_call arguments: (argument_list . {_NAME})
  (#any-of? @_call "attribute" "belongs_to" "enum" "has_and_belongs_to_many" "has_many" "has_one" "let" "let!"
    "subject")) @variable
(call method: (identifier) @_call arguments: (argument_list . (pair key: (_) @name))
  (#any-of? @_call "enum" "task")) @variable
(call method: (identifier) @_call arguments: (argument_list) @name (#eq? @_call "delegate")) @function
(call method: (identifier) @_call arguments: (argument_list) @name
  (#match? @_call "^([cm]?attr(_reader|_writer|_accessor)?|class_attribute)$")) @variable
(call method: (identifier) @_call arguments: (argument_list) @name
  (#match? @_call "^[cm]?attr_(writer|accessor)$") (#set! suffix "=")) @function
(call receiver: (constant) @_class method: (identifier) @_call arguments: (argument_list) @name
  (#any-of? @_class "Struct" "Data") (#any-of? @_call "new" "define")) @variable
"""

_TEXT = """
[(comment) (uninterpreted)] @comment
[(string) (bare_string) (heredoc_body) (regex) (subshell)] @string
[(simple_symbol) (delimited_symbol) (bare_symbol) (hash_key_symbol)] @symbol
(interpolation) @code
"""

_SHAPES = Shapes(
    functions=("method", "singleton_method"),
    groups=("class", "module"),
    chains=("call",),
    branches=("if", "unless", "if_modifier", "unless_modifier", "rescue", "when", "conditional", "binary"),
    conditionals=("if", "unless", "if_modifier", "unless_modifier"),
    blocks=("block", "block_body", "body_statement", "do_block"),
    loops=("for",),
    statement_parents=("body_statement", "program"),
    references=("identifier",),
    other_text="escape|heredoc|regex",
    trailing_block=("block",),
    tables=("array",),
)

_EXAMPLE = r"(?:it|specify|example|scenario|describe|context|feature)"

_NAMING = Naming(
    holders={
        "argument_list": None,
        "destructured_left_assignment": None,
        "left_assignment_list": None,
        "rest_assignment": None,
        "scope_resolution": None,
    },
    suffixes="?!",
    whole=("string", "delimited_symbol", "bare_symbol", "setter"),
    constructors=("initialize", "new"),
    keywords="class|def|module|private|protected|public",
    declares="(?:def|class|module) ",
    public=r"\s*(?:class (?:\w+::)*|def self\.)",  # No line shows whether another method is private.
)

_LEXICAL = Lexical(
    comment="#",
    imports=NEVER,
    disables=r"^\s*(?:=begin|rescue\b)|\bcatch\b",
    function=r"\bdef\s+(\w+)",
)

_LAYOUT = Layout(
    folders="step_definitions",
    # The application that a gem's tests run against. An action in it may well be called `test_page`.
    never=r"(?:^|/)(?:spec|test)/[\w-]*dummy[\w-]*/(?:app|config|lib)/",
    shipped=r"\.rb$",
)

_TESTING = Testing(
    declared=r"def\s+test_|\bclass\s",
    called=r"(?<![\w.:])(?:RSpec\.)?[xf]?(?:(?P<group>describe|context|feature|shared_examples(?:_for)?)"
    r"|it|its|specify|example|scenario|test)(?=\(|\s+[^\s=.])",
    skip=rf"(?<![\w.:])(?:x{_EXAMPLE}\b|(?:skip|pending)(?=\s*$|\s*\(|[ \t]+(?:[\"'#]|if\b|unless\b)))"
    r"|\b(?:skip|pending):\s*(?:true\b|[\"'])|,\s*:(?:skip|pending)\b(?=\s+do\b)",
    skip_if=r"\b(?:skip|if|unless):\s*(?!false\b)[!\w(]",
    skip_all=r"(?:before|setup|def setup)\b",
    focus=rf"(?<![\w.:])f{_EXAMPLE}\b|\bfocus:\s*true\b|,\s*:focus\b(?=\s+do\b)",
    by_name="def",
    loop=r"\.(?:map|each\w*)\b",
    option=r"\w+:|,",
    may_focus=r"\bf(?:it|describe)\b|\bfocus\b",
    filler=r"(?i:do|end)|be_\w+",
    stand_in=r"\b(?:(?:instance_)?double(?:\([A-Z][\w:]*)?|allow|receive|Minitest::Mock\.new)\b",
    detected=r"""\bRails\.env\.test\?|\bdefined\?\((?:RSpec|Minitest)\)"""
    r"""|\bENV\[.(?:RAILS|RACK)_ENV.\] == .test.""",
)

_ASSERTIONS = Assertions(
    starts=r"\b(?:expect\w*|is_expected|assert\w*|refute\w*|should(?:_not)?|(?:must|wont)_\w+)\b(?<!\bexpected)(?!\s*=)",
    fails=r"\b(?:flunk|raise|fail)\b",
    implicit=r"\.verify\b|\bfind\(|\w!(?!=)",
    helper_call=r"(?<![\w.])(?:check|verify|ensure|validate|include_examples|it_behaves)\w*"
    r"|^\s*[a-z]\w*_\w+(?:$|\(| [^=])",
    swallows=r"rescue\s+(?:Exception|Minitest::Assertion|RSpec::Expectations::\w+)\b.*\n(?:\s*(?:#.*|nil)\n)*\s*end\b",
    always=r"\|\| true\b",
    loose=r"\b(?:not_to|to_not)[ (]be_(?:nil|empty)|\bbe_(?:truthy|present|a|an|kind_of)\b|\.to raise_error$"
    r"|\brefute_nil\b|\bassert_not_nil\b|^assert[ (][^=<>]*$|\bbe > 0",
    partial=r"\.to[ (](?:include|match|start_with|end_with|be [<>])|\bassert_(?:includes|match|operator)\b"
    r"|\bnot_to eq|\brefute_equal\b",
    exact=r"\.to[ (](?:eq|eql|equal|be|be_nil|contain_exactly|match_array|raise_error)\b|_equal\b|==",
    tautologies=(rf"expect\({VALUE}\)\.to (?:eq|be)[ (](?P=value)\)?", r"expect\(true\)\.to be_tru\w+"),
    true_or_absent=rf"{TRUE_OR_ABSENT}|be_nil\b",
)

_SLIPS = Slips(
    debugs=r"(?:binding\.(?:pry|irb)|byebug|debugger)\s*$",
    swallows=r"\brescue(?: StandardError| Exception)?(?: => \w+)?\s*\n\s*end\b",
    redefines=r"\bdef ((?:\w+\.)?\w+[?!=]?)",
)

_STUBS = Stubs(
    unwritten=rf"(?:raise|fail)\b[ (]*(?:NotImplementedError|{SAYS_LATER})",
    idle=r"(?:return\s*)?(?:nil|true|false|\[\]|\{\})?",
    abstract=r"\bmodule\s+\w+able\b",
)

_TYPES = Silencers(file=r"^# typed: ignore", rule=r"\bT\.unsafe\(")

_LINT = Silencers(
    file=r"^#\s*rubocop:disable all\b",
    line=r"#\s*rubocop:disable all\b",
    rule=r"#\s*rubocop:(?:disable|todo) \S+",
    settings={r"\.rubocop\.yml": r"\bEnabled: false|\bDisabledByDefault: true"},
)

_API = Api(
    forms=(
        Form("function", "method singleton_method alias"),
        Form(
            "function",
            "call",
            when=r"attr_(?:reader|accessor)\b",
            name=("arguments",),
            names=("simple_symbol",),
        ),
        Form("type", "class module"),
        Form("value", "assignment", when=r"[A-Z]\w*\s*=", name=("left",), body=("right",)),
    ),
    blocks="singleton_class body_statement",
    wrappers="call argument_list",  # As in `private def total`.
    visibility=Visibility(
        open=True,
        private=r"\Aprivate|\b_\w*\Z",
        protected=r"\Aprotected",
        public=r"\Apublic",
        sections="private|protected|public",
        internal=r"@api private|@private\b|:nodoc:",
        retracted=r"^[ \t]*private(?:_constant|_class_method)?[ (]+(:.*)",
    ),
    calls=Calls(
        parameter=r"(?P<rest_>\.\.\.)"
        r"|(?:(?P<named>\*)?(?P<rest>\*)|(?P<optional>&))?(?P<name>\w*)(?:(?P<named_>:)(?P<optional_>.+)?)?",
        named_after=r"&\w*",
        constructor="initialize",
    ),
    types=Types(structural=True, may_permit="attr_accessor"),
    inheritance=Inheritance(
        extends=r"^class .* < ",
        reopened=r"^module\b",
        provides=r":NAME(?![\w?!])|\balias NAME\b|\bmethod_missing\b",
    ),
    packaging=Packaging(
        manifest=r".*\.gemspec|config\.ru",
        application_files=("config.ru", "config/application.rb"),
        internal=r"(?:^|/)(?:bin|exe|db|config|generators)/|(?<!\.rb)$",
    ),
    interfaces=Interfaces(
        flags=(
            r"""\.on\(\s*(?:["']-\w[^"']*["'],\s*)?["'](?P<name>--[\w-]+)""",
            r"^[ \t]*(?:method_|class_)?option :(?P<name>\w+)",
        ),
        routes=(rf"""^[ \t]*(?:{METHOD}|match(?=.*\bvia:)) +["'](?P<name>[^"']+)["']""",),
        reads=(r"""\bENV(?:\[|\.fetch\()["'](?P<name>\w+)""",),
        required_flags=(
            r"^[ \t]*(?:method_|class_)?option :(?P<name>\w+)(?!.*\bdefault:).*\brequired: true",
        ),
        commands=r"\bdesc[ (]",
        methods=rf"[ \t]*match .*\bvia: {METHODS}",
    ),
)

_FORMATTING = Formatting(
    bare=("argument_list", "method_parameters", "do_block body_statement", "block_body"),
    optional=("block {", "block }", "do_block do", "do_block end"),
    aliases={"do_block": "block"},
    links=("require", "require_relative"),
    sortable=r"# *frozen_string_literal:",
    directive=r"#!|# *(?:frozen_string_literal|(?:en)?coding):",
)

# It goes round `File`, which tests mock.
_TRIP = """
$sayso_seen ||= {}
$sayso_trip ||= lambda do |wire|
  example = ::RSpec.current_example if wire > 0 && defined?(::RSpec.current_example)
  line = "#{wire} #{example && example.metadata[:rerun_file_path].delete_prefix('./')}\\n"
  $sayso_seen[line] ||= ::IO.open(::IO.sysopen("$log", "a")) { |log| log.syswrite(line) }
end
"""

_UNDOING = Undoing(
    leave=by_type("return $value", {}, "nil"),
    tripwire=Tripwire(call="$sayso_trip.call($wire)", header=_TRIP, around="($call; $body)"),
    block="(nil)",
    constants=("assignment",),
    constant_name=("left",),
    constant_value=("right",),
    no_constant=r"[^A-Z]|VERSION\b",
    neutral={"integer": "0", "float": "0.0", "string": '""', "true": "false", "array": "[]", "hash": "{}"},
    opening=("comment",),  # One may say how the file is to be read.
    no_statements=("block_parameters", "rescue", "else", "ensure", "empty_statement"),
    wrappers=("parenthesized_statements",),
    unbuilt=r"\bSyntaxError\b",
    misfit=r"\bNameError\b|wrong number of arguments|(?:unknown|missing) keyword"
    r"|undefined method \S+ for (?!nil\b)",
)

LANGUAGE = Language(
    name="Ruby",
    files=(".rb", ".rake", ".gemspec", "Rakefile", "Gemfile"),
    grammar="tree_sitter_ruby:language",
    definitions=_DEFINITIONS,
    text=_TEXT,
    shapes=_SHAPES,
    naming=_NAMING,
    lexical=_LEXICAL,
    layout=_LAYOUT,
    testing=_TESTING,
    assertions=_ASSERTIONS,
    stubs=_STUBS,
    slips=_SLIPS,
    formatting=_FORMATTING,
    types=_TYPES,
    lint=_LINT,
    undoing=_UNDOING,
    api=_API,
)
