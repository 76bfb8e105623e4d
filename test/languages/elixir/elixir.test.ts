import { checkCalls, checkImports, checkInheritance } from "../../support/fixture.ts";

const SHOP = `//- lib/tax.ex
  defmodule Shop.Tax do
    def rate(_), do: 1 # [one]
    def rate(_, _), do: 2 # [two]
    def other, do: secret()
    defp secret, do: 0
    defmodule Rules.Local do
      def find, do: 1
    end
  end
  //- lib/cart.ex
  defmodule Shop.Cart do
    def total(items, tax \\\\ 0) # [head]
    def total([], _), do: 0
    def total([_ | rest], tax) when tax >= 0, do: total(rest, tax)
  end
  //- lib/decoy.ex
  defmodule Tax do
    def rate(_), do: 1
  end`;

test("aliases hold from where they are written to the end of their block", () =>
  checkCalls(`
  ${SHOP}
  //- lib/use.ex
  defmodule Shop.Use do
    def before, do: Tax.rate(1) # => Tax.rate
    def inner do
      alias Shop.Tax
      Tax.rate(1) # => Shop.Tax.rate[one]
      Tax.Rules.Local.find() # => Shop.Tax.Rules.Local.find
      Elixir.Tax.rate(1) # => Tax.rate
    end
    def later, do: Tax.rate(1) # => Tax.rate
    alias Shop.{Cart, Tax.Rules}
    alias Shop.Tax, as: Levy
    defmodule Inner do
      def run, do: Levy.rate(1, 2) # => Shop.Tax.rate[two]
    end
    @module Cart
    def rest do
      Cart.total([]) # => Shop.Cart.total[head]
      Rules.Local.find # => Shop.Tax.Rules.Local.find
      Inner.run() # => Shop.Use.Inner.run
      __MODULE__.Inner.run() # => Shop.Use.Inner.run
      __MODULE__.later() # => Shop.Use.later
      @module.total([]) # => Shop.Cart.total[head]
      Levy.secret() # => none
      Enum.rate(1) # => external:Enum.rate
      :math.rate(1) # => external::math.rate
    end
  end
  `));

test("arity picks the function, through pipes, captures, blocks and delegates", () =>
  checkCalls(`
  ${SHOP}
  //- lib/use.ex
  defmodule Use do
    alias Shop.Tax
    defdelegate rate(a, b), to: Tax # => Shop.Tax.rate[two]
    defdelegate levy(a), as: :rate, to: Tax # => Shop.Tax.rate[one]
    @spec run(Tax.rate(integer), levy(term)) :: term # => none
    def run(x, levy) do # => none
      x |> Tax.rate() # => Shop.Tax.rate[one]
      x |> Tax.rate(a: 1, b: 2) # => Shop.Tax.rate[two]
      x |> levy # => Use.levy
      Enum.map(x, &Tax.rate/2) # => Shop.Tax.rate[two]
      Enum.map(x, &levy/1) # => Use.levy
      Enum.map(x, &Tax.rate(&1)) # => Shop.Tax.rate[one]
      Tax.rate x do # => Shop.Tax.rate[two]
        levy.(x) # => none
      end
      Tax.rate(1, 2, 3) # => none
      x.rate # => none
      x.rate(1, 2) # => ?Shop.Tax.rate[two], ?Use.rate
      {:ok, module} = Application.fetch_env(:a, :b)
      module.other() # => ?Shop.Tax.other
      known = Tax
      known.other() # => Shop.Tax.other
      for known <- x, do: known.other() # => ?Shop.Tax.other
    end
  end
  `));

test("imports honour only and except", () =>
  checkCalls(`
  ${SHOP}
  //- lib/use.ex
  defmodule Only do
    import Shop.Tax, only: [rate: 2]
    import Tax
    def length(a, b), do: length(a) + b # => external:Kernel.length
    def run do
      rate(1, 2) # => Shop.Tax.rate[two]
      rate(1) # => Tax.rate
      other() # => none
    end
  end
  defmodule Except do
    import Shop.Tax, except: [rate: 1]
    def rate(_), do: rate(1, other()) # => Shop.Tax.other, Shop.Tax.rate[two]
    def run, do: secret() # => none
  end
  `));

test("use lends what __using__ quotes", () =>
  checkCalls(`
  ${SHOP}
  //- lib/base.ex
  defmodule Base do
    defmacro __using__(_) do
      quote do
        use Base
        import unquote(__MODULE__)
        alias Shop.Cart, as: Basket
        def lent, do: unquote(helper(1)) # => Base.helper
        def replaced, do: hook() # => ?User.hook
      end
    end
    def helper(_), do: 1
  end
  defmodule Web do
    defmacro __using__(which), do: apply(__MODULE__, which, [])
    def view, do: quote(do: import(Shop.Cart))
  end
  //- lib/user.ex
  defmodule User do
    use Base
    def replaced, do: 1
    defp hook do
      lent() # => Base.__using__.lent
      replaced() # => User.replaced
      helper(1) # => Base.helper
      Basket.total([]) # => Shop.Cart.total[head]
    end
  end
  defmodule Page do
    use Web, :view
    def run, do: total(User.lent()) # => ?Shop.Cart.total[head], Base.__using__.lent
  end
  `));

test("directives import the module's file", () =>
  checkImports(`
  ${SHOP}
  //- lib/use.ex
  defmodule Use do
    alias Shop.{Cart, Tax} # => lib/cart.ex, lib/tax.ex
    import Tax, only: [rate: 1] # => lib/tax.ex
    require Elixir.Tax # => lib/decoy.ex
    use Cart, option: 1 # => lib/cart.ex
    use GenServer # => external:GenServer
    def require(files), do: files # => none
    import :lists # => external::lists
  end
  `));

test("behaviours and protocols are inheritance", () =>
  checkInheritance(`
  //- a.ex
  defprotocol Shop.Sized do
    def size(thing)
  end
  defmodule Shop.Store do
    @callback put(term) :: :ok
  end
  defmodule Shop.Box do
    alias Shop.{Sized, Store}
    @behaviour Store # => implements Shop.Store
    @behaviour GenServer # => implements external:GenServer
    use Agent # => none
    defimpl Sized do # => implements Shop.Sized
      def size(_), do: 1
    end
  end
  defmodule Shop.Bag do
  end
  defimpl Shop.Sized, for: Shop.Bag do # => implements Shop.Sized
    def size(_), do: 1
  end
  `));
