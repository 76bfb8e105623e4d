export default `
  //- horn.hpp
  struct Sounder { // [sounder]
    virtual void ring() = 0;
  };
  struct Horn : Sounder { // [subtype]
    void ring() override {} // [ring]
  };
  struct Bell {
    void ring() {} // [decoy]
  };
  //- door.cpp
  #include "horn.hpp" // [import]
  struct Door {
    void knock() {
      Horn horn;
      horn.ring(); // [call]
    }
  };
`;
