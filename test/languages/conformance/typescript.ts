export default `
  //- horn.ts
  export interface Sounder { // [sounder]
    ring(): void;
  }
  export class Horn implements Sounder { // [subtype]
    ring(): void {} // [ring]
  }
  export class Bell {
    ring(): void {} // [decoy]
  }
  //- door.ts
  import { Horn } from "./horn"; // [import]
  export class Door {
    knock(): void {
      const horn = new Horn();
      horn.ring(); // [call]
    }
  }
`;
