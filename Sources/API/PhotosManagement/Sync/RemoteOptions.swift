import PhotosEngine

/// How a library takes a place as its remote.
///
/// ```swift
/// try library.setRemote("s3://my-bucket/photos", options: RemoteOptions(isEncrypted: true, passphrase: passphrase))
/// ```
public struct RemoteOptions {
    /// Whether the remote must be encrypted, or must be plain. Nil counts as true if there is a ``passphrase``.
    /// Otherwise a remote that exists is taken as it is, and a new one is encrypted if the library's last one was. Only
    /// false lets a library go from encrypted to plain.
    public var isEncrypted: Bool?
    /// The passphrase of a new encrypted remote. To join one, its passphrase or its recovery key.
    public var passphrase: String?
    /// Asked if a passphrase is needed and ``passphrase`` is nil. It learns whether the remote is a new one.
    public var askForPassphrase: ((_ isNew: Bool) throws -> String)?
    /// Asked whether to encrypt a new remote, if nothing else has decided that.
    public var askToEncrypt: (() throws -> Bool)?
    /// Whether to use a remote again that the library was moved away from.
    public var reopens = false
    /// A profile of `~/.aws` that has the server and the keys, whatever the environment says.
    public var profile: String?

    /// Makes options that ask nothing.
    public init(isEncrypted: Bool? = nil, passphrase: String? = nil) {
        self.isEncrypted = isEncrypted
        self.passphrase = passphrase
    }

    var setup: RemoteSetup {
        var setup = RemoteSetup()
        setup.encrypts = isEncrypted ?? (passphrase == nil ? nil : true)
        setup.reopens = reopens
        setup.profile = profile
        if let askToEncrypt { setup.choosesEncryption = askToEncrypt }
        if let askForPassphrase { setup.passphrase = askForPassphrase }
        if let passphrase { setup.passphrase = { _ in passphrase } }
        return setup
    }
}
