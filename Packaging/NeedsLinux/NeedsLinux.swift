// On any system but Linux, Package.swift makes this file the whole of every library product.
#error(
    "OpenPhotoKit builds only on Linux, and Apple's systems have their own PhotoKit. In your Package.swift, add `condition: .when(platforms: [.linux])` to each `.product(name: …, package: \"OpenPhotoKit\")`."
)
