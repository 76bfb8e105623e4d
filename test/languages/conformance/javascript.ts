export default `
  //- horn.js
  export class Sounder {} // [sounder]
  export class Horn extends Sounder { // [subtype]
    ring() {} // [ring]
  }
  export class Bell {
    ring() {} // [decoy]
  }
  //- door.js
  import { Horn } from "./horn.js"; // [import]
  export class Door {
    knock() {
      const horn = new Horn();
      horn.ring(); // [call]
    }
  }
`;
