import Foundation

/// What the levels of a gain map stand for, in the terms of ISO 21496-1. Gains and headrooms are in stops, and each
/// vector has a value for red, green and blue.
package struct GainCurve: Hashable, Sendable, Codable {
    /// No camera or screen comes near this many stops, so a curve that goes beyond it is damaged.
    package static let mostStops: Float = 16

    /// The headroom of a screen up to which the map is not applied at all.
    package var baseHeadroom: Float = 0
    /// The headroom of a screen from which the map is applied in full.
    package var fullHeadroom: Float
    /// The gain of the lowest level.
    package var minimum = SIMD3<Float>.zero
    /// The gain of the highest level.
    package var maximum: SIMD3<Float>
    package var gamma = SIMD3<Float>.one
    /// Added to the picture's light before the gain, so that black can be brightened too.
    package var baseOffset = SIMD3<Float>.zero
    /// Taken from the light after the gain.
    package var fullOffset = SIMD3<Float>.zero

    /// A curve whose levels run evenly from no gain to this many stops.
    package init(stops: Float) {
        fullHeadroom = stops
        maximum = SIMD3(repeating: stops)
    }

    /// Whether the numbers describe a map that brightens a standard picture. Those of a damaged file may be anything.
    package var isSound: Bool {
        let stops = -Self.mostStops...Self.mostStops
        let headroomsAreSound = 0 <= baseHeadroom && baseHeadroom < fullHeadroom && stops.contains(fullHeadroom)
        return headroomsAreSound
            && (0..<3).allSatisfy { channel in
                stops.contains(minimum[channel]) && stops.contains(maximum[channel])
                    && minimum[channel] <= maximum[channel] && (0.01...100).contains(gamma[channel])
                    && (-1...1).contains(baseOffset[channel]) && (-1...1).contains(fullOffset[channel])
            }
    }

    /// Returns the factor by which a level from 0 to 1 multiplies the light of one channel.
    package func gain(of level: Float, channel: Int) -> Float {
        let share = pow(level, 1 / gamma[channel])
        return exp2(minimum[channel] + share * (maximum[channel] - minimum[channel]))
    }

    /// Returns the curve for a screen with this many stops of headroom. Nil when such a screen shows no gain.
    package func limited(toStops headroom: Float) -> GainCurve? {
        guard headroom > baseHeadroom else { return nil }
        guard headroom < fullHeadroom else { return self }
        let weight = (headroom - baseHeadroom) / (fullHeadroom - baseHeadroom)
        var curve = self
        curve.fullHeadroom = headroom
        curve.minimum *= weight
        curve.maximum *= weight
        return curve
    }
}
