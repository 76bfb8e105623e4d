export default String.raw`
  //- src/Horn/Sounder.php
  <?php
  namespace Horn;
  interface Sounder { // [sounder]
    public function ring();
  }
  //- src/Horn/Horn.php
  <?php
  namespace Horn;
  class Horn implements Sounder { // [subtype]
    public function ring() {} // [ring]
  }
  //- src/Horn/Bell.php
  <?php
  namespace Horn;
  class Bell {
    public function ring() {} // [decoy]
  }
  //- src/House/Door.php
  <?php
  namespace House;
  use Horn\Horn; // [import]
  class Door {
    public function knock() {
      $horn = new Horn();
      $horn->ring(); // [call]
    }
  }
`;
