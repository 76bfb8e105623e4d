export default `
  //- pubspec.yaml
  name: shop
  //- lib/horn.dart
  abstract interface class Sounder { // [sounder]
    void ring();
  }
  class Horn implements Sounder { // [subtype]
    void ring() {} // [ring]
  }
  class Bell {
    void ring() {} // [decoy]
  }
  //- bin/door.dart
  import 'package:shop/horn.dart'; // [import]
  class Door {
    void knock() {
      final horn = Horn();
      horn.ring(); // [call]
    }
  }
`;
