export default `
  //- horn.h
  void ring(void); // [imported]
  //- horn.c
  void ring(void) {} // [ring]
  //- bell.c
  static void ring(void) {} // [decoy]
  //- door.c
  #include "horn.h" // [import]
  void knock(void) {
    ring(); // [call]
  }
`;
