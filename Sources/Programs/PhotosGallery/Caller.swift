/// Who sent a request.
enum Caller {
    /// Someone whom the ``Gatekeeper`` has not identified. No route answers them.
    case anonymous
    /// Someone who showed the gallery's token, and so may see and change everything.
    case owner
}
