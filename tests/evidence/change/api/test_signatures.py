"""Each language's own idea of what is public and of what breaks a caller.

An edit is the old text, the new text, and the differences that it makes. With none, it is an innocent twin.
"""

import pytest

from sayso.languages import LANGUAGES, language_of

PYTHON = """\
LIMIT = 3
def total(prices: list[int], tax: int | None = None, *, exact=False) -> int: pass
def legacy(prices): pass
def _helper(a): pass
@dataclass
class Line:
    price: int
class Cart:
    def __init__(self, owner): pass
    def add(self, item, /): pass
    @property
    def size(self): pass
class Gift(Base):
    def wrap(self): pass
"""
TYPESCRIPT = """\
export function total(prices: number[], tax?: number | string): number { return 1 }
export const send = async ({ to }: { to: string; copy?: boolean }): Promise<void> => {}
function helper(a: Money) {}
export function pay(a: Money) {}
interface TillOptions { lane: number }
interface Unused { spare: number }
export function open(options: TillOptions) {}
export type Size = 'small' | 'large';
export interface CartOptions { owner: string; limit?: number }
export interface Receipt { sum: number }
export enum Colour { Red, Green = 2 }
@Injectable()
export class Cart extends Base {
  constructor(owner: string) {}
  add(item: string): void {}
  override save(): void {}
  private sort(): void {}
  /** @internal */
  peek(): void {}
}
"""
JAVASCRIPT = """\
function total(prices) { return 1 }
function helper(a) {}
class Cart { add(item) {} #sort() {} }
module.exports = { total, Cart }
module.exports.pay = function (amount) {}
"""
GO = """\
package shop
const (
\tLimit = 3
\tlow = 1
)
type Cart struct {
\tOwner, Name string
\titems []int
}
type Store interface {
\tGet(id int) (*Cart, error)
}
func Total(a, b int) (sum int, err error) { return }
func (c *Cart) Add(item string) {}
func (c *cache) Put(item string) {}
func helper(a int) {}
"""
RUST = """\
pub fn total(prices: &Vec<u32>, tax: u32) -> u32 { 1 }
pub fn load() -> Result<u32, Error> { Ok(1) }
pub(crate) fn helper(a: u32) {}
pub struct Cart { pub owner: String, items: u32 }
impl Cart {
    pub fn add(&mut self, item: &'static str) {}
    pub fn size(&self) -> usize { 1 }
}
pub enum Size { Small, Large(u32) }
#[non_exhaustive]
pub enum Colour { Red }
pub trait Store { fn get(&self); }
struct Cache;
impl Cache { pub fn put(&self) {} }
#[doc(hidden)]
pub fn peek() {}
routes!(home);
"""
JAVA = """\
package com.example;
public class Cart extends Base {
  public static final int LIMIT = 3;
  public Cart(String owner) {}
  public int total(List<Integer> prices) { return 1; }
  public int total(int a, int b) { return 1; }
  protected void audit() {}
  @Override public String toString() { return ""; }
  void sort(int a) {}
  public enum Size { SMALL, LARGE; int rank() { return 1; } }
  public interface Store { Cart get(int id); }
}
"""
CSHARP = """\
namespace Shop;
public class Cart {
  public const int Limit = 3;
  public string Owner { get; set; }
  public Cart(string owner) {}
  public virtual int Total(int[] prices, bool exact = false) => 1;
  internal void Sort(int a) {}
  public override string ToString() => "";
}
public interface IStore { Cart Get(int id); }
public record Line(int Price);
class Cache { public void Put(int a) {} }
"""
RUBY = """\
module Shop
  class Cart
    LIMIT = 3
    attr_reader :owner, :size
    def total(prices, tax = 0, exact: false); end
    def self.load(path); end
    def rank(a); end
    private :rank
    private def peek(a); end

    private

    def sort(a); end
  end
end
"""
C = """\
#ifndef CART_H
#define CART_H
#define LIMIT 3
#define TWICE(a) ((a) * 2)
typedef struct cart { int size, *items; } cart_t;
enum colour { RED, GREEN = 2 };
extern const char *shop_name;
int cart_total(const cart_t *cart, int tax);
cart_t *cart_new(void);
void cart_each(cart_t *, void (*visit)(int item));
static inline int cart_size(int a) { return a; }
#endif
"""
CPP = """\
#pragma once
namespace shop {
class SHOP_API Cart : public Base {
  void sort(int a);
 public:
  explicit Cart(const std::string& owner);
  virtual int Total(const std::vector<int>& prices, int tax = 0) const;
  const Item& First() const { return items[0]; }
  void Save() override;
  int size = 0;
 protected:
  virtual void Audit() = 0;
};
enum class Size { Small, Large };
using Price = int;
template <typename T> T Largest(T a, T b) { return a; }
namespace detail { void Peek(int a); }
}
"""
KOTLIN = """\
package com.example

const val LIMIT = 3
fun total(prices: List<Int>, tax: Int? = null): Int = 1
fun String.shout(times: Int): String { return this }
internal fun helper(a: Int) {}
data class Line(val price: Int)
typealias Price = Int
open class Cart(owner: String) : Base(owner) {
    var size: Int = 0
    fun add(item: String) {}
    override fun toString() = ""
    private fun sort(a: Int) {}
    companion object {
        fun load(path: String) {}
    }
}
enum class Size { SMALL, LARGE }
interface Store {
    fun get(id: Int): Cart
}
"""
SWIFT = """\
public func total(_ prices: [Int], with tax: Int? = nil) -> Int { 1 }
func helper(a: Int) {}
public typealias Price = Int
public struct Cart {
    public var size: Int = 0
    public init(owner: String) {}
    public func add(item: String) {}
    func sort(a: Int) {}
}
public extension Cart {
    func save(to path: String) {}
}
public enum Size { case small, large(Int) }
public protocol Store {
    var name: String { get }
    func get(id: Int) -> Cart
}
"""
PHP = """\
<?php
namespace Shop;
function total(array $prices, ?int $tax = null): int { return 1; }
class Cart {
    public const LIMIT = 3;
    public string $owner = '';
    public function __construct(private int $id) {}
    function add(string|int $item) {}
    private function sort($a) {}
    /** @internal */
    public function peek($a) {}
}
enum Size { case Small; case Large; }
interface Store { public function get(int $id): Cart; }
"""
SCALA = """\
package shop

case class Line(price: Int)
class Cart(owner: String) extends Base(owner) {
  val size: Int = 0
  def total(prices: List[Int], tax: Int = 0): Int = 1
  override def toString = ""
  private[shop] def sort(a: Int): Unit = {}
}
object Cart {
  type Price = Int
  def load(path: String): Cart = ???
}
enum Size { case Small, Large }
trait Store {
  def get(id: Int): Cart
}
"""
DART = """\
const limit = 3;
int total(List<int> prices, {int? tax, required bool exact}) => 1;
void _helper(int a) {}
typedef Price = int;
@immutable
class Cart extends Base {
  final String owner;
  static const most = 1;
  Cart(this.owner);
  Cart.empty() : owner = '';
  factory Cart.load(String path) => Cart(path);
  int get size => 1;
  Future<void> add(String item, [int count = 1]) async {}
  @override
  String toString() => '';
}
enum Size { small, large }
extension Shout on String { void shout() {} }
abstract class Store {
  Cart get(int id);
}
"""
ELIXIR = """\
defmodule Shop.Cart do
  defstruct [:owner]
  @callback get(id :: integer) :: term

  def total(prices, tax \\\\ 0) do
    1
  end

  def add(%{items: items} = cart, item) when is_binary(item), do: cart
  def size, do: 1
  defp sort(a), do: a

  @doc false
  def peek(a), do: a
end
"""

SAMPLES = {
    ("src/cart.py", PYTHON): [
        ("def legacy(prices)", "def legacy(prices, tax)", "legacy parameter-required"),
        ("def legacy(prices)", "def legacy(prices, tax=f(1, 2), *more, **named)", ""),
        ("def legacy(prices)", "def legacy(amounts)", "legacy parameter-renamed"),
        ("def legacy(prices)", "def legacy(*, prices)", "legacy parameter-required"),
        ("def legacy(prices)", "def legacy(tax=0, prices=())", "legacy parameter-moved"),
        ("def legacy(prices)", "def legacy(\n    prices: list[int],  # In cents.\n) -> int", ""),
        ("def legacy(prices)", "def legacy[T](prices, tax)", "legacy parameter-required"),
        ("def legacy(", "async def legacy(", "legacy modifier-added"),
        ("def legacy(", "def _legacy(", "legacy removed"),
        ("def legacy(prices): pass", "legacy = total", ""),
        ("def legacy(prices): pass", "from elsewhere import legacy", ""),
        ("def legacy(prices): pass", "def __getattr__(name): pass", "legacy removed?"),
        ("LIMIT = 3", "LIMIT = 4", ""),
        ("LIMIT = 3", "", "LIMIT removed"),
        ("int | None = None", "int = 0", "total parameter-type"),
        ("int | None = None", "Optional[Union[int, str]] = None", ""),
        ("list[int]", "Sequence[int]", "total parameter-type?"),
        ("-> int", "-> int | None", "total result-type"),
        ("exact=False", "exact", "total parameter-required"),
        (", *, exact=False", "", "total parameter-removed"),
        ("exact=False", "**options", ""),
        ("_helper(a)", "_other(a, b)", ""),
        ("price: int\n", "price: int\n    tax: int\n", "Line member-required"),
        ("price: int\n", "price: int\n    tax: int = 0\n", ""),
        ("self, owner", "self, owner, shop", "Cart.__init__ parameter-required"),
        ("item, /", "thing, /", ""),
        ("    @property\n", "", "Cart.size modifier-removed"),
        ("class Cart:", "class Basket:", "Cart removed"),
        ("def wrap(self): pass", "pass", "Gift.wrap removed?"),
        ("def legacy(prices)", "def legacy(prices", "src/cart.py does not parse"),
    ],
    ("src/cart.ts", TYPESCRIPT): [
        ("tax?: number", "tax: number", "total parameter-required"),
        ("prices: number[]", "amounts: Array<number>", ""),
        ("number | string", "number", "total parameter-type"),
        ("number | string", "number | string | null, exact = a < b", ""),
        ("): number", "): number | undefined", "total result-type"),
        ("export function total", "function total", "total less-visible"),
        ("copy?: boolean", "copy?: boolean; from: string", "send member-required"),
        ("copy?: boolean", "copy?: boolean; from?: string", ""),
        ("; copy?: boolean", "", "send.copy removed"),
        ("helper(a: Money)", "helper()", ""),
        ("pay(a: Money)", "pay(a: Amount)", "pay parameter-type?"),
        ("'small' | 'large'", "'small'", "Size type"),
        ("'small' | 'large'", '\n  | "small"\n  | "large"\n  | "huge"', ""),
        ("limit?: number", "limit: number", "CartOptions.limit words-removed?, CartOptions member-required"),
        ("sum: number", "sum: number; tax: number", ""),
        ("sum: number", "sum: string", "Receipt.sum type"),
        ("lane: number", "", "TillOptions.lane removed"),
        ("spare: number", "", ""),
        ("Red, ", "", "Colour.Red removed"),
        ("  add(", "  protected add(", "Cart.add less-visible"),
        ("override save(): void {}", "", ""),
        ("sort()", "sort(a: number)", ""),
        ("peek()", "look()", ""),
    ],
    ("src/cart.js", JAVASCRIPT): [
        ("total(prices)", "total(prices, tax)", "total parameter-required"),
        ("total(prices) {", "total(prices, options) { options = options || {};", ""),
        ("{ total, Cart }", "{ Cart }", "total less-visible"),
        ("helper(a)", "helper(a, b)", ""),
        ("add(item) {} ", "", "Cart.add removed"),
        ("#sort() {}", "", ""),
        ("(amount)", "(amount, to)", "pay parameter-required"),
    ],
    ("cart.go", GO): [
        ("a, b int", "a, b, c int", "Total parameter-required"),
        ("a, b int", "x int, y int, more ...Option", ""),
        ("a, b int", "a int, b string", "Total parameter-type"),
        ("(sum int, err error)", "int", "Total result-type"),
        ("(sum int, err error)", "(int, error)", ""),
        ("Limit", "limit", "Limit removed"),
        ("low = 1", "", ""),
        ("Owner, Name", "Owner", "Cart.Name removed"),
        ("Name string", "Name []byte", "Cart.Owner type, Cart.Name type"),
        ("items []int", "Tax int", ""),
        ("(*Cart, error)", "(*Cart, error)\n\tPut(c *Cart)", "Store member-required"),
        ("Add(item string)", "Add(ctx context.Context, item string)", "Cart.Add parameter-required"),
        ("Add(item string)", "Add(item any)", ""),
        ("Put(item string)", "Put()", ""),
        ("helper(a int)", "helper()", ""),
    ],
    ("src/lib.rs", RUST): [
        ("tax: u32", "tax: u32, exact: bool", "total parameter-required"),
        ("prices: &Vec<u32>, tax", "amounts: &[u32], mut tax", ""),
        ("tax: u32", "tax: impl Into<u32>", "total parameter-type?"),
        ("-> u32", "-> Result<u32, Error>", "total result-type"),
        ("Result<u32, Error>", "Result<u32>", "load result-type?"),
        ("pub fn total", "pub(crate) fn total", "total less-visible"),
        ("helper(a: u32)", "helper()", ""),
        ("pub owner", "owner", "Cart.owner less-visible"),
        ("items: u32", "items: u32, pub tax: u32", ""),
        ("size(&self)", "size(&mut self)", "Cart.size parameter-type"),
        ("&mut self, item: &'static str", "&self, item: &str", ""),
        ("Large(u32)", "Large(u32), Huge", "Size member-required"),
        ("Large(u32)", "Large(String)", "Size.Large type"),
        ("{ Red }", "{ Red, Green }", ""),
        ("fn get(&self);", "fn get(&self); fn put(&self);", "Store member-required"),
        ("fn get(&self);", "fn get(&self); fn put(&self) {}", ""),
        ("put(&self)", "put(&self, a: u32)", ""),
        ("pub fn peek() {}", "fn other() {}", ""),
        ("routes!(home)", "routes!(cart)", "src/lib.rs changes a macro, which is not expanded"),
    ],
    ("src/main/java/com/example/Cart.java", JAVA): [
        ("String owner", "String owner, int id", "Cart.Cart parameter-required"),
        (
            "Cart(String owner) {}",
            "Cart(String owner, int id) {} public Cart(final @Nullable String name) {}",
            "",
        ),
        ("public int total(int a, int b) { return 1; }", "", "Cart.total removed"),
        ("List<Integer>", "ArrayList<Integer>", "Cart.total parameter-type"),
        ("List<Integer>", "java.util.List<Integer>", ""),
        ("int LIMIT", "String LIMIT", "Cart.LIMIT type"),
        ("protected void", "void", "Cart.audit less-visible"),
        ("protected void", "public void", ""),
        ("audit()", "audit() throws IOException", "Cart.audit modifier-added"),
        ('@Override public String toString() { return ""; }', "", ""),
        ("sort(int a)", "sort()", ""),
        ("SMALL, ", "", "Cart.Size.SMALL removed"),
        ("rank()", "rank(int a)", ""),
        ("get(int id);", "get(int id); void put();", "Cart.Store member-required"),
        ("get(int id);", "get(int id); default void put() {}", ""),
        ("com.example", "com.other", "Cart removed"),
    ],
    ("src/Cart.cs", CSHARP): [
        ("bool exact = false", "bool exact", "Shop.Cart.Total parameter-required"),
        ("bool exact = false", "bool exact = true, params int[] more", ""),
        ("int[] prices", "int[] amounts", "Shop.Cart.Total parameter-renamed"),
        ("virtual ", "", "Shop.Cart.Total modifier-removed"),
        ("get; set;", "get; private set;", "Shop.Cart.Owner modifier-removed"),
        ("string Owner", "string? Owner", ""),
        ("public const", "internal const", "Shop.Cart.Limit less-visible"),
        ("Sort(int a)", "Sort()", ""),
        ('public override string ToString() => "";', "", ""),
        ("Get(int id);", "Get(int id); void Put();", "Shop.IStore member-required"),
        ("Get(int id);", "Get(int id); void Put() {}", ""),
        ("int Price", "int Price, int Tax", "Shop.Line.Line parameter-required"),
        ("Put(int a)", "Put()", ""),
        (CSHARP, CSHARP.replace("Shop;", "Shop {") + "}", ""),
    ],
    ("lib/cart.rb", RUBY): [
        ("exact: false", "exact:", "Shop.Cart.total parameter-required"),
        ("exact: false", "exact: false, round: true, &block", ""),
        ("tax = 0, ", "", "Shop.Cart.total parameter-removed"),
        ("prices, tax", "amounts, tax", ""),
        (":owner, :size", ":owner", "Shop.Cart.size removed"),
        (":owner, :size", ":owner\n    def size; end", ""),
        ("load(path)", "load(path, mode)", "Shop.Cart.load parameter-required"),
        ("    def total", "    private def total", "Shop.Cart.total less-visible"),
        ("LIMIT = 3", "", "Shop.Cart.LIMIT removed"),
        ("(a)", "(a, b)", ""),
    ],
    ("include/cart.h", C): [
        ("int tax)", "int tax, int exact)", "cart_total parameter-required"),
        ("const cart_t *cart, int tax", "const cart_t* c, int", ""),
        ("int tax)", "const char *tax)", "cart_total parameter-type"),
        ("cart_new(void)", "cart_new(int size)", "cart_new parameter-required"),
        ("cart_t *cart_new", "int cart_new", "cart_new result-type"),
        ("int item", "int each", "cart_each parameter-type?"),
        ("int size, *items;", "long count;", "cart_t.size removed"),
        ("int size, *items;", "int size, *items; int tax;", ""),
        ("RED, ", "RED, " + "".join(f"SHADE_{n}, " for n in range(99)), ""),
        ("RED, ", "", "colour.RED removed"),
        ("LIMIT 3", "LIMIT 4", ""),
        ("#define LIMIT 3", "", "LIMIT removed"),
        ("* 2", "* 3", "include/cart.h changes a macro, which is not expanded"),
    ],
    ("cart.c", "int total(int a) { return 1; }\nstatic int sum(int b) { return 1; }"): [
        ("int a", "int a, int c", "total parameter-required"),
        ("int b", "int b, int c", ""),
    ],
    ("cart.cc", "int Total(int a) { return 1; }\nstatic int Sum(int b) { return 1; }"): [
        ("int a", "int a, int c", "Total parameter-required"),
        ("int b", "int b, int c", ""),
    ],
    ("include/cart.hpp", CPP): [
        ("int tax = 0", "int tax", "shop.Cart.Total parameter-required"),
        ("int tax = 0", "int tax = 0, bool exact = false", ""),
        ("const std::string& owner", "std::string owner", ""),
        ("First() const", "First()", "shop.Cart.First modifier-removed"),
        ("  int size", " private:\n  int size", "shop.Cart.size less-visible"),
        ("sort(int a)", "sort()", ""),
        ("void Save() override;", "", ""),
        ("Audit() = 0;", "Audit() = 0;\n  virtual void Log() = 0;", "shop.Cart member-required"),
        ("Small, ", "", "shop.Size.Small removed"),
        ("T a, T b", "T a, T b, T c", "shop.Largest parameter-required"),
        ("Peek(int a)", "Peek()", ""),
    ],
    ("src/Cart.kt", KOTLIN): [
        ("Int? = null", "Int?", "total parameter-required"),
        ("Int? = null", "Int? = null, vararg more: Int", ""),
        ("Int? = null", "Int = 0", "total parameter-type"),
        ("): Int = 1", "): Int? = 1", "total result-type"),
        ("fun total", "internal fun total", "total less-visible"),
        ("const val LIMIT = 3", "", "LIMIT removed"),
        ("helper(a: Int)", "helper()", ""),
        ("val price: Int", "val price: Int, val tax: Int", "Line.Line parameter-required"),
        ("val price: Int", "val price: Int, val tax: Int = 0", ""),
        ("Base(owner)", "Base(owner), Closeable", ""),
        ("open class", "class", "Cart modifier-removed"),
        ("size: Int", "size: Long", "Cart.size type"),
        ("sort(a: Int)", "sort()", ""),
        ("load(path", "load(file", "Cart.load parameter-renamed"),
        ("SMALL, ", "", "Size.SMALL removed"),
        ("): Cart\n", "): Cart\n    fun put()\n", "Store member-required"),
        ("): Cart\n", "): Cart\n    fun put() {}\n", ""),
    ],
    ("Sources/Cart.swift", SWIFT): [
        ("Int? = nil", "Int?", "total parameter-required"),
        ("_ prices: [Int], with tax", "_ amounts: [Int], with rate", ""),
        ("with tax", "and tax", "total parameter-removed"),
        ("-> Int {", "throws -> Int {", "total modifier-added"),
        ("-> Int {", "-> String {", "total result-type"),
        ("helper(a: Int)", "helper()", ""),
        ("public var", "public private(set) var", "Cart.size modifier-added"),
        ("owner: String", "owner: String, id: Int", "Cart.init parameter-required"),
        ("owner: String", "id: Int = 0, owner: String", ""),
        ("public func add", "func add", "Cart.add less-visible"),
        ("struct Cart", "struct Cart: Sendable", ""),
        ("sort(a: Int)", "sort()", ""),
        ("to path", "at path", "Cart.save parameter-renamed"),
        ("small, ", "", "Size.small removed"),
        ("-> Cart\n", "-> Cart\n    func put()\n", "Store member-required"),
    ],
    ("src/Cart.php", PHP): [
        ("$tax = null", "$tax", "total parameter-required"),
        ("?int $tax = null", "int|null $tax = null, bool ...$more", ""),
        ("?int $tax", "int $tax", ""),
        ("): int {", "): ?int {", "total result-type"),
        ("string|int $item", "string $item", "Cart.add parameter-type"),
        ("    function add", "    protected function add", "Cart.add less-visible"),
        ("public const LIMIT = 3;", "", "Cart.LIMIT removed"),
        ("string $owner", "int $owner", "Cart.$owner type"),
        ("private int $id", "int $id", ""),
        ("class Cart", "final class Cart", "Cart modifier-added"),
        ("($a)", "($a, $b)", ""),
        ("case Small; ", "", "Size.Small removed"),
        ("): Cart;", "): Cart; public function put();", "Store member-required"),
    ],
    ("src/Cart.scala", SCALA): [
        ("tax: Int = 0", "tax: Int", "Cart.total parameter-required"),
        ("tax: Int = 0", "tax: Int = 0, more: Int*", ""),
        ("): Int = 1", "): Option[Int] = None", "Cart.total result-type"),
        ("price: Int", "price: Int, tax: Int", "Line.Line parameter-required"),
        ("price: Int", "price: Int, tax: Int = 0", ""),
        ("  val size", "  private val size", "Cart.size less-visible"),
        ("sort(a: Int)", "sort()", ""),
        ("def load(path: String): Cart = ???", "", "Cart.load removed"),
        ("Small, ", "", "Size.Small removed"),
        ("): Cart\n", "): Cart\n  def put(): Unit\n", "Store member-required"),
        ("): Cart\n", "): Cart\n  def put(): Unit = {}\n", ""),
    ],
    ("lib/cart.dart", DART): [
        ("int? tax", "required int? tax", "total parameter-required"),
        ("{int? tax, required bool exact}", "{bool exact = true, int? tax, int round = 0}", ""),
        ("int? tax", "int tax = 0", "total parameter-type"),
        ("List<int> prices", "List<int> amounts", ""),
        ("_helper(int a)", "_helper()", ""),
        ("final String owner", "final int owner", "Cart.owner type"),
        ("Cart(this.owner)", "Cart(this.owner, int id)", "Cart.Cart parameter-required"),
        ("Cart.empty()", "Cart._empty()", "Cart.empty removed"),
        ("int get size => 1", "final int size = 1", "Cart.size other-kind?"),
        ("int total", "@internal\nint total", "total less-visible?"),
        ("int get size", "String get size", "Cart.size result-type"),
        ("[int count = 1]", "int count", "Cart.add parameter-required"),
        ("@override\n  String toString() => '';", "", ""),
        ("small, ", "", "Size.small removed"),
        ("get(int id);", "get(int id);\n  void put();", "Store member-required"),
        ("get(int id);", "get(int id);\n  void put() {}", ""),
    ],
    ("lib/cart.ex", ELIXIR): [
        ("tax \\\\ 0", "tax", "Shop.Cart.total parameter-required"),
        ("tax \\\\ 0", "rate \\\\ 0, options \\\\ []", ""),
        ("def total(prices, tax \\\\ 0)", "def total(prices), do: 1\n  def total(prices, tax)", ""),
        ("cart, item)", "cart, item, count)", "Shop.Cart.add parameter-required"),
        ("def size", "defp size", "Shop.Cart.size less-visible"),
        ("(a)", "(a, b)", ""),
    ],
}
EDITS = [
    pytest.param(path, text, *edit, id=f"{path}: {edit[0][:30]!r} to {edit[1][:40]!r}")
    for (path, text), edits in SAMPLES.items()
    for edit in edits
]


@pytest.mark.parametrize(("path", "text", "old", "new", "expected"), EDITS)
def test_an_edit(compare, path, text, old, new, expected):
    assert old in text
    assert compare({path: text}, {path: text.replace(old, new)}) == expected


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("a/b.py", "class A:\n    pass", "pass", "def __init__(self, db): pass", "A parameter-required"),
        ("a/b.py", "class A:\n    pass", "pass", "def __init__(self, db=1): pass", ""),
        ("a/b.py", "class A(B):\n    pass", "pass", "def __init__(self, db): pass", "A parameter-required?"),
        ("A.java", "public class A { }", "{ }", "{ public A(int a) {} }", "A parameter-required"),
        ("A.java", "public class A { }", "{ }", "{ public A(int a) {} public A() {} }", ""),
        ("index.js", "export class A {}", "{}", "{ constructor(o) { this.o = o || {} } }", ""),
        ("index.js", "export function f() {}", "function", "async function", "f words-added?"),
        ("A.php", "<?php function f() {}", "f()", "f(): int", ""),
        ("A.java", "public class A { public void f(int[] a) {} }", "[]", "...", ""),
        ("A.swift", "public func f(a: [Int]?) {}", "[Int]?", "Optional<Array<Int>>", ""),
        ("a.go", "package a\nfunc F(a int) int {}", "(a int) int", "[T any](a T) T", "F parameter-type?"),
        ("a.h", "int f(unsigned a[]);", "unsigned a[]", "unsigned int *a", ""),
        ("a.h", "int f(int a[]);", "[]", "", "f parameter-type"),
        ("a.h", "int f(const char *a);", "const ", "", "f parameter-type"),
        ("a.h", "int f(char *a);", "char", "const char", ""),
        ("a.h", "int f(const char *a);", "const char", "char const", ""),
        ("a.h", "int f(char *const a, const int b);", "const ", "", ""),
        ("a.h", "int f(char *const a[]);", "const ", "", "f parameter-type"),
        ("a.h", "int f(const List<int*>& a);", "const ", "", "f parameter-type"),
        ("a.h", "int f(const List<int*>& a);", "const List<int*>&", "List<int*>", ""),
        ("a.h", "int f(Cart a);", "Cart", "Cart&", "f parameter-type"),
        ("a.h", "int f(const Cart& a);", "const Cart&", "Cart&&", "f words-added?"),
        ("a.h", "int f(span<const int> a);", "const ", "", "f words-removed?"),
        ("a.h", "char *f();", "char", "const char", "f words-added?"),
        ("A.swift", "public func f(a: A, b: B) {}", "a: A, b: B", "b: B, a: A", "f parameter-moved"),
        ("A.swift", "public func f(_ a: A, b: B) {}", "_ a: A, b: B", "b: B, _ a: A", "f parameter-moved"),
        ("A.swift", "public func f(a: A, b: B) {}", "b: B", "c: C = 1, b: B", ""),
        ("a/b.py", "def f(*, a, b): pass", "a, b", "b, a", ""),
        ("A.php", "<?php function f($a) {}", "$a", "int $a", "f parameter-type"),
        ("A.php", "<?php function f($a) {}", "$a", "mixed $a", ""),
        ("A.php", "<?php function f(int $a) {}", "int ", "", ""),
        ("A.php", "<?php /** @param int $a */ function f($a) {}", "($a", "(int $a", "f parameter-type?"),
        ("A.php", "<?php class A { public $a; }", "$a", "int $a", "A.$a words-added?"),
        ("a/b.py", "def f(a): pass", "(a", "(a: int", ""),
        ("A.php", "<?php function f($a) {}", "$a", "&$a", "f parameter-type"),
        ("index.ts", "export function f(a: any) {}", "any", "string", "f words-removed?"),
        ("index.ts", "export function f(a: string) {}", "string", "any", ""),
        ("index.ts", "export class A { b = 1 }", "b =", "readonly b =", "A.b words-added?"),
        ("index.ts", "export interface A<T> {}", "<T>", "<T, U>", "A words-added?"),
        ("index.ts", "export interface A<T> {}", "<T>", "<T, U = T>", ""),
        ("a.go", "package a\nfunc (a A) F() {}", "a A", "a *A", "A.F words-added?"),
        ("a.go", "package a\nfunc (a *A) F() {}", "a *A", "b A", ""),
        ("a.go", "package a\ntype A struct {\n*b.Base\nlow\n}", "*b.Base", "", "A.Base removed"),
        ("a.go", "package a\ntype A struct {\n*b.Base\nlow\n}", "low", "", ""),
        ("src/lib.rs", "pub struct A(pub u8);", "pub u8", "u8", "A words-removed?"),
        ("src/lib.rs", "pub struct A(u8);", "u8", "pub u8", ""),
        ("a.rb", "class A\n  attr_accessor :b\nend", "accessor", "reader", "A.b words-removed?"),
        ("a.rb", "class A\n  attr_reader :b\nend", "reader", "accessor", ""),
        ("a.h", "#define MOST 3", "#define MOST 3", "enum { MOST = 3 };", "MOST removed?"),
        ("a.rb", "def f(*a); end", "*a", "...", ""),
        (
            "a/b.py",
            "class A:\n  def __init__(self, a): pass",
            "class A:\n  def __init__(self, a): pass",
            "@dataclass\nclass A:\n  a: int",
            "A.__init__ removed?",
        ),
        ("A.kt", "class A", "A", "A(val db: Db)", "A parameter-required"),
        ("A.java", "public class A { public int f() {} }", "int", "void", "A.f result-type"),
        ("A.java", "public class A { public void f() {} }", "void", "int", ""),
        ("a.go", "package a\nfunc F() error {}", " error", "", "F result-type"),
        ("A.java", "public class A { public void f(int a) {} }", "int", "long", "A.f parameter-type?"),
        ("A.java", "public class A { public void f(long a) {} }", "long", "int", "A.f parameter-type"),
        ("A.java", "public class A { public void f() {} }", "()", "() throws IllegalStateException", ""),
        ("A.java", "public class A implements B { }", " implements B", "", "A words-removed?"),
        ("src/lib.rs", "#[derive(Clone, Debug)]\npub struct A;", "Clone, ", "", "A words-removed?"),
        ("src/lib.rs", "#[derive(Debug)]\npub struct A;", "Debug", "Clone, Debug", ""),
        ("src/lib.rs", "pub fn f<T>(a: T) {}", "<T>", "<T: Clone>", "f words-added?"),
        ("index.ts", "export interface A { b?: string }", "?", "", "A.b words-removed?"),
        ("index.js", "exports.a = f;\nexports.b = 1;", "exports.b = 1;", "", "b removed"),
        ("a/b.py", "def f(a=1): pass", "def f(a", "@renamed(a='b')\ndef f(b", "f parameter-renamed?"),
        ("a/b.py", "p.add_argument('--quick', '--fast')", ", '--fast'", "", "--fast removed"),
        ("A.kt", "fun f(b: () -> Unit) {}", "(b", "(a: Int = 1, b", ""),
        ("A.swift", "public protocol P {\n}", "}", "func f()\n}\npublic extension P {\nfunc f() {}\n}", ""),
        ("a.h", "SHOP_MAKE(a)\nstruct b;", "(a)", "(c)", "a.h changes a macro, which is not expanded"),
    ],
)
def test_an_edit_of_a_small_file(compare, path, text, old, new, expected):
    package = {"a/__init__.py": "", path: text}
    assert compare(package, {path: text.replace(old, new)}) == expected


def test_every_language_has_a_sample():
    assert {language_of(path).api.forms for path, _ in SAMPLES} == {each.api.forms for each in LANGUAGES}
