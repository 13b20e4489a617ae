import EventKit
import Foundation

/// Turns an RRULE into EventKit's rule. All is checked first, because EventKit ignores some bad
/// values and raises an exception on others, which Swift cannot catch.
enum Recurrence {
  private static let names = ["FREQ", "INTERVAL", "COUNT", "BYDAY", "BYMONTHDAY", "BYMONTH"]
  private static let frequencies: [String: EKRecurrenceFrequency] = [
    "DAILY": .daily, "WEEKLY": .weekly, "MONTHLY": .monthly, "YEARLY": .yearly,
  ]
  private static let weekdays: [String: EKWeekday] = [
    "MO": .monday, "TU": .tuesday, "WE": .wednesday, "TH": .thursday, "FR": .friday,
    "SA": .saturday, "SU": .sunday,
  ]

  static func parse(_ rule: String) throws -> EKRecurrenceRule {
    let refusal = Rejection(.unsupported, "The calendar cannot repeat an event by \(rule).")
    var parts: [String: String] = [:]
    for part in rule.uppercased().split(separator: ";") {
      let pair = part.components(separatedBy: "=")
      guard pair.count == 2, names.contains(pair[0]), parts[pair[0]] == nil else { throw refusal }
      parts[pair[0]] = pair[1]
    }
    guard var frequency = frequencies[parts["FREQ", default: ""]],
      let interval = Int32(parts["INTERVAL", default: "1"]), interval > 0
    else { throw refusal }

    var days: [EKRecurrenceDayOfWeek] = []
    if let list = parts["BYDAY"] {
      // A daily rule takes no weekdays, but every day that is one of them is a weekly rule.
      if frequency == .daily {
        guard interval == 1 else { throw refusal }
        frequency = .weekly
      }
      for text in list.components(separatedBy: ",") {
        guard let day = dayOfWeek(text, in: frequency) else { throw refusal }
        days.append(day)
      }
    }

    var months: [NSNumber]?
    var positions: [NSNumber]?
    if let text = parts["BYMONTH"] {
      guard frequency == .yearly, let month = Int(text), (1...12).contains(month) else {
        throw refusal
      }
      months = [NSNumber(value: month)]
      // A yearly rule's week number counts within the year, but a position among the month's days.
      if let day = days.first(where: { $0.weekNumber != 0 }) {
        guard days.count == 1, day.weekNumber.magnitude <= 5 else { throw refusal }
        positions = [NSNumber(value: day.weekNumber)]
        days = [EKRecurrenceDayOfWeek(day.dayOfTheWeek)]
      }
    }

    var monthDays: [NSNumber]?
    if let text = parts["BYMONTHDAY"] {
      guard text == "-1", days.isEmpty, frequency == .monthly || months != nil else {
        throw refusal
      }
      if frequency == .monthly {
        monthDays = [NSNumber(value: -1)]
      } else {
        // A yearly rule ignores days of the month, so this takes the last of all its weekdays.
        let week: [EKWeekday] = weekdays.values.sorted { $0.rawValue < $1.rawValue }
        days = week.map { EKRecurrenceDayOfWeek($0) }
        positions = [NSNumber(value: -1)]
      }
    }

    var end: EKRecurrenceEnd?
    if let text = parts["COUNT"] {
      guard let count = Int32(text), count > 0 else { throw refusal }
      end = EKRecurrenceEnd(occurrenceCount: Int(count))
    }
    return EKRecurrenceRule(
      recurrenceWith: frequency, interval: Int(interval), daysOfTheWeek: days.isEmpty ? nil : days,
      daysOfTheMonth: monthDays, monthsOfTheYear: months, weeksOfTheYear: nil, daysOfTheYear: nil,
      setPositions: positions, end: end)
  }

  /// `WE`, or with its place in the month or year: `2WE`, `-1FR`.
  private static func dayOfWeek(_ text: String, in frequency: EKRecurrenceFrequency)
    -> EKRecurrenceDayOfWeek?
  {
    guard let weekday = weekdays[String(text.suffix(2))] else { return nil }
    let place = String(text.dropLast(2))
    if place.isEmpty { return EKRecurrenceDayOfWeek(weekday) }
    let weeks: UInt = frequency == .yearly ? 53 : 5
    guard frequency != .weekly, let week = Int(place), week != 0, week.magnitude <= weeks else {
      return nil
    }
    return EKRecurrenceDayOfWeek(weekday, weekNumber: week)
  }
}
