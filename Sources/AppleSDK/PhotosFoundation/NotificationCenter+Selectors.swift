import Foundation
import PhotosCore

extension NotificationCenter {
    private struct Registration {
        weak var center: NotificationCenter?
        let name: Notification.Name?
        let sender: ObjectIdentifier?
        let token: any NSObjectProtocol
    }

    /// By observer.
    private static let registrations = Locked<[ObjectIdentifier: [Handoff<Registration>]]>([:])

    /// Calls a method of the observer for each notification. The observer is held weakly.
    public func addObserver(_ observer: Any, selector: Selector, name: Notification.Name?, object: Any?) {
        let observer = observer as AnyObject
        let target = Handoff { [weak observer] in observer }
        let token = addObserver(forName: name, object: object, queue: nil) { notification in
            if let observer = target.value() { selector.send(to: observer, notification) }
        }
        let registration = Registration(
            center: self, name: name, sender: object.map { ObjectIdentifier($0 as AnyObject) },
            token: token)
        Self.registrations.withLock { $0[ObjectIdentifier(observer), default: []].append(Handoff(registration)) }
    }

    /// Removes an observer of either kind. Foundation's own method knows only those that have a closure.
    public func removeObserver(_ observer: AnyObject) { removeObserver(observer, name: nil, object: nil) }

    /// The same, for one name or sender.
    public func removeObserver(_ observer: AnyObject, name: Notification.Name?, object: Any?) {
        let sender = object.map { ObjectIdentifier($0 as AnyObject) }
        let removed = Self.registrations.withLock { all in
            var own = all[ObjectIdentifier(observer)] ?? []
            let firstMatch = own.partition {
                $0.value.center === self && (name == nil || $0.value.name == name)
                    && (sender == nil || $0.value.sender == sender)
            }
            all[ObjectIdentifier(observer)] = firstMatch == 0 ? nil : Array(own[..<firstMatch])
            return own[firstMatch...]
        }
        let foundationsOwn: (Any, Notification.Name?, Any?) -> Void = removeObserver
        for registration in removed { foundationsOwn(registration.value.token, nil, nil) }
        foundationsOwn(observer, name, object)
    }
}

/// What `scripts/swift` wraps the argument of each `removeObserver` in. Not in Apple's Foundation.
///
/// For an argument of the type `Any` the compiler would choose Foundation's own method, which leaves the observer of a
/// selector registered.
public func observerAsObject(_ observer: Any) -> AnyObject { observer as AnyObject }

/// Leaves the argument as it is, for a `removeObserver` of another class that takes a type of its own.
@_disfavoredOverload
public func observerAsObject<Observer>(_ observer: Observer) -> Observer { observer }
