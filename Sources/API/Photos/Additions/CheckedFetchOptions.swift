import Foundation
import PhotosCatalog

// Text that a person typed must not stop the program, so these throw where Apple's initializers trap.
extension NSPredicate {
    /// A predicate that any fetch of assets accepts outside strict mode. The error points at the mistake.
    public static func forAssets(format: String, arguments: [Any] = []) throws -> NSPredicate {
        do {
            let parsed = try ParsedFormat(format, arguments: arguments)
            _ = try FilterChecker.ofAssets.check(parsed.filter)
            return NSPredicate(parsed)
        } catch {
            throw PHPhotosError(.internalError, error.pointing(into: format))
        }
    }

    /// Matches assets taken within `radius` metres of a place. It uses an index.
    public static func forAssets(near location: CLLocation, radius: CLLocationDistance) throws -> NSPredicate {
        try forAssets(format: "distanceToLocation:fromLocation:(location, %@) <= %f", arguments: [location, radius])
    }
}

extension NSSortDescriptor {
    /// A sort that any fetch of assets accepts outside strict mode.
    public static func forAssets(key: String, ascending: Bool) throws -> NSSortDescriptor {
        do { _ = try FilterChecker.ofAssets.sortKey(key) } catch {
            throw PHPhotosError(.internalError, error.description)
        }
        return NSSortDescriptor(key: key, ascending: ascending)
    }
}

extension FilterChecker {
    fileprivate static var ofAssets: FilterChecker { FilterChecker(keys: FilterKey.ofAssets, isStrict: false) { .gmt } }
}
