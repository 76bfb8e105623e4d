export default `
  //- Cargo.toml
  [package]
  name = "house"
  //- src/horn.rs
  pub trait Sounder {} // [sounder]
  pub struct Horn; impl Sounder for Horn {} // [subtype]
  impl Horn {
      pub fn ring(&self) {} // [ring]
  }
  pub struct Bell;
  impl Bell {
      pub fn ring(&self) {} // [decoy]
  }
  //- src/lib.rs
  mod horn; // [import]
  pub struct Door;
  impl Door {
      pub fn knock(&self) {
          let horn = horn::Horn;
          horn.ring(); // [call]
      }
  }
`;
