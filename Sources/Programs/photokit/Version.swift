/// A release's git tag, and its Debian package, have the same number.
let version = "1.0.0"
