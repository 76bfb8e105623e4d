export default `
  //- horn.ex
  defmodule House.Sounder do # [sounder]
    @callback ring() :: :ok
  end
  defmodule House.Horn do # [subtype]
    @behaviour House.Sounder
    def ring, do: :ok # [ring]
  end
  defmodule House.Bell do
    def ring, do: :ok # [decoy]
  end
  //- door.ex
  defmodule House.Door do
    alias House.Horn # [import]
    def knock do
      Horn.ring() # [call]
    end
  end
`;
