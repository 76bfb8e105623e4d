export default `
  //- horn.rb
  class Sounder # [sounder]
    def ring; end
  end
  class Horn < Sounder # [subtype]
    def ring; end # [ring]
  end
  class Bell
    def ring; end # [decoy]
  end
  //- door.rb
  require_relative "horn" # [import]
  class Door
    def knock
      horn = Horn.new
      horn.ring # [call]
    end
  end
`;
