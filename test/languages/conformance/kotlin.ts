export default `
  //- horn/Sounder.kt
  package horn
  interface Sounder { // [sounder]
    fun ring()
  }
  //- horn/Horn.kt
  package horn
  class Horn : Sounder { // [subtype]
    override fun ring() {} // [ring]
  }
  //- horn/Bell.kt
  package horn
  class Bell {
    fun ring() {} // [decoy]
  }
  //- house/Door.kt
  package house
  import horn.Horn // [import]
  class Door {
    fun knock() {
      val horn = Horn()
      horn.ring() // [call]
    }
  }
`;
