export default `
  //- horn/Sounder.java
  package horn;
  public interface Sounder { // [sounder]
    void ring();
  }
  //- horn/Horn.java
  package horn;
  public class Horn implements Sounder { // [subtype]
    public void ring() {} // [ring]
  }
  //- horn/Bell.java
  package horn;
  public class Bell {
    public void ring() {} // [decoy]
  }
  //- house/Door.java
  package house;
  import horn.Horn; // [import]
  public class Door {
    void knock() {
      var horn = new Horn();
      horn.ring(); // [call]
    }
  }
`;
