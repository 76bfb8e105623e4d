export default `
  //- Horns/ISounder.cs
  namespace Horns;
  public interface ISounder { // [sounder]
    void Ring();
  }
  //- Horns/Horn.cs
  namespace Horns;
  public class Horn : ISounder { // [subtype]
    public void Ring() {} // [ring]
  }
  //- Horns/Bell.cs
  namespace Horns;
  public class Bell {
    public void Ring() {} // [decoy]
  }
  //- House/Door.cs
  using Horns; // [import]
  namespace House {
    public class Door {
      void Knock() {
        var horn = new Horn();
        horn.Ring(); // [call]
      }
    }
  }
`;
