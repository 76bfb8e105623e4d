export default `
  //- horn/Sounder.scala
  package horn
  trait Sounder { // [sounder]
    def ring(): Unit
  }
  //- horn/Horn.scala
  package horn
  class Horn extends Sounder { // [subtype]
    override def ring(): Unit = {} // [ring]
  }
  //- horn/Bell.scala
  package horn
  class Bell {
    def ring(): Unit = {} // [decoy]
  }
  //- house/Door.scala
  package house
  import horn.Horn // [import]
  class Door {
    def knock(): Unit = {
      val horn = new Horn
      horn.ring() // [call]
    }
  }
`;
