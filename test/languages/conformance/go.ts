export default `
  //- go.mod
  module example.com/house
  //- horn/horn.go
  package horn
  type Sounder interface { // [sounder]
    Ring()
  }
  type Horn struct{} // [subtype]
  func (h Horn) Ring() {} // [ring]
  type Bell struct{}
  func (b Bell) Ring(times int) {} // [decoy]
  //- door.go
  package house
  import "example.com/house/horn" // [import]
  type Door struct{}
  func (d Door) Knock() {
    h := horn.Horn{}
    h.Ring() // [call]
  }
`;
