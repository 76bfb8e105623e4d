export default `
  //- horn.sh
  ring() { :; } # [ring]
  //- bell.sh
  ring() { :; } # [decoy]
  //- door.sh
  source "$(dirname "$0")/horn.sh" # [import]
  knock() {
    ring # [call]
  }
`;
