export default `
  //- horn.py
  class Sounder:  # [sounder]
      def ring(self): pass
  class Horn(Sounder):  # [subtype]
      def ring(self): pass  # [ring]
  class Bell:
      def ring(self): pass  # [decoy]
  //- door.py
  from horn import Horn  # [import]
  class Door:
      def knock(self):
          horn = Horn()
          horn.ring()  # [call]
`;
