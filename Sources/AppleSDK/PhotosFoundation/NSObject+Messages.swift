import Foundation
import PhotosCore

/// Takes the place of `Unmanaged<AnyObject>`, whose object nothing would keep alive on Linux.
public struct UnmanagedResult {
    fileprivate let value: AnyObject

    public func takeRetainedValue() -> AnyObject { value }
    public func takeUnretainedValue() -> AnyObject { value }
}

extension NSObjectProtocol {
    /// Whether the object has the selector's method. See `Selector` for which methods can be found.
    public func responds(to selector: Selector!) -> Bool { selector?.isImplemented(by: self) ?? false }

    /// Calls the selector's method. Nil if that returns nothing.
    @discardableResult
    public func perform(_ selector: Selector!, with first: Any! = nil, with second: Any! = nil) -> UnmanagedResult! {
        guard let result = selector.send(to: self, first, second), !(result is Void) else { return nil }
        let mirror = Mirror(reflecting: result)
        let value: Any? = if mirror.displayStyle == .optional { mirror.children.first?.value } else { result }
        return value.map { UnmanagedResult(value: $0 as AnyObject) }
    }

    /// Calls the selector's method later, from this thread's run loop.
    public func perform(_ selector: Selector, with argument: Any?, afterDelay delay: TimeInterval) {
        let call = Handoff { selector.send(to: self, argument) }
        _ = Timer.scheduledTimer(withTimeInterval: delay, repeats: false) { _ in _ = call.value() }
    }

    public func performSelector(onMainThread selector: Selector, with argument: Any?, waitUntilDone waits: Bool) {
        let call = Handoff { _ = selector.send(to: self, argument) }
        if !waits {
            DispatchQueue.main.async { call.value() }
        } else if Thread.isMainThreadOrQueue {
            call.value()
        } else {
            DispatchQueue.main.sync { call.value() }
        }
    }

    public func performSelector(inBackground selector: Selector, with argument: Any?) {
        let call = Handoff { _ = selector.send(to: self, argument) }
        Thread.detachNewThread { call.value() }
    }

    @available(*, unavailable, message: "key-value observing needs Objective-C, which Linux does not have")
    public func observe<Value>(
        _ keyPath: KeyPath<Self, Value>, options: Set<KeyValueObservingOption> = [],
        changeHandler: @escaping (Self, Any) -> Void
    ) -> Any { fatalError() }
}

/// Lets a call of `observe` get as far as the message that says why it cannot work.
@_documentation(visibility: internal)
public enum KeyValueObservingOption {
    case new, old, initial, prior
}

/// Declared only to say why it cannot be used.
@available(*, unavailable, message: "key-value observing needs Objective-C, which Linux does not have")
public final class NSKeyValueObservation {}
