export default `
  //- Package.swift
  let package = Package(name: "Shop", targets: [.target(name: "Horns"), .target(name: "House")])
  //- Sources/Horns/Sounder.swift
  public protocol Sounder { // [sounder]
    func ring()
  }
  //- Sources/Horns/Horn.swift
  public struct Horn: Sounder { // [subtype]
    public init() {}
    public func ring() {} // [ring]
  }
  public struct Bell {
    public func ring() {} // [decoy]
  }
  //- Sources/House/Door.swift
  import Horns // [import]
  struct Door {
    func knock() {
      let horn = Horn()
      horn.ring() // [call]
    }
  }
`;
