package spreadsheets

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxDateBytes spares the parsers a cell that is plainly no date.
const maxDateBytes = 100

var monthNames = func() map[string]int {
	months := map[string]int{}
	for i, names := range []string{
		"jan january januari", "feb february februari peb pebruari", "mar march maret mrt", "apr april", "may mei", "jun june juni",
		"jul july juli", "aug august agu ags agt agus agust agustus", "sep sept september", "oct october okt oktober",
		"nov november nop nopember", "dec december des desember",
	} {
		for name := range strings.FieldsSeq(names) {
			months[name] = i + 1
		}
	}
	return months
}()

// dateFillers may stand in a date and say nothing more.
var dateFillers = strings.Fields(`st nd rd th t at pukul mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday
	senin selasa rabu kamis jumat sabtu minggu`)

// WrittenDay is a date as a file has it. The zero value is no date, and the year is 0 if it was left out.
type WrittenDay struct {
	Year, Month, Day int
	// Order is the one that a date such as 31/01 shows, and EitherOrder marks one such as 03/04, which is held day first.
	Order       DateOrder
	EitherOrder bool
}

// CutClock splits a cell before its time of day, as in 14:30 or 14.30.
func CutClock(cell string) (day, clock string) {
	for i := max(IndexDigit(cell), 0) + 1; i < len(cell); i++ {
		if before := cell[i-1]; IsDigit(cell[i]) && (before == ' ' || before == 'T' || before == ',' || before == "\u00a0"[1]) {
			if hour, rest := CutWhile(cell[i:], IsDigit); len(hour) <= 2 && len(rest) > 2 && (rest[0] == ':' || rest[0] == '.') && IsDigit(rest[1]) {
				return cell[:i], cell[i:]
			}
		}
	}
	return cell, ""
}

// dateParts returns a date's numbers and the month that it names, or no numbers if it holds anything else.
func dateParts(text string) (numbers []string, month int) {
	numbers = make([]string, 0, 3)
	for rest := strings.ToLower(strings.ReplaceAll(text, "\u00a0", " ")); ; {
		var part string
		switch rest = strings.TrimLeft(rest, " /.,-'"); {
		case rest == "":
			return numbers, month
		case IsDigit(rest[0]):
			part, rest = CutWhile(rest, IsDigit)
			numbers = append(numbers, part)
		default:
			if part, rest = CutWhile(rest, IsLetter); month == 0 && monthNames[part] > 0 {
				month = monthNames[part]
			} else if !slices.Contains(dateFillers, part) {
				return nil, 0
			}
		}
	}
}

func ParseDay(text string) (written WrittenDay) {
	if len(text) > maxDateBytes {
		return written
	}
	numbers, month := dateParts(text)
	if len(numbers) == 1 && len(numbers[0]) == len("20260131") {
		numbers = []string{numbers[0][:4], numbers[0][4:6], numbers[0][6:]}
	}
	needed, year := 2, ""
	if month > 0 {
		needed = 1
	}
	yearFirst := len(numbers) > needed && len(numbers[0]) == 4
	if yearFirst {
		year, numbers = numbers[0], numbers[1:]
	} else if len(numbers) > needed {
		year, numbers = numbers[len(numbers)-1], numbers[:len(numbers)-1]
	}
	if len(numbers) != needed {
		return written
	}
	switch first, last := wholeNumber(numbers[0]), wholeNumber(numbers[needed-1]); {
	case month > 0:
		written = WrittenDay{Month: month, Day: first}
	case yearFirst || first == last:
		written = WrittenDay{Month: first, Day: last}
	case first > 12:
		written = WrittenDay{Month: last, Day: first, Order: DayFirst}
	case last > 12:
		written = WrittenDay{Month: first, Day: last, Order: MonthFirst}
	default:
		written = WrittenDay{Month: last, Day: first, EitherOrder: true}
	}
	if written.Year = wholeNumber(year); len(year) == 2 {
		written.Year += 2000
	}
	if written.Month < 1 || written.Month > 12 || written.Day < 1 || written.Day > 31 || (year != "" && !IsPlausibleYear(written.Year)) {
		return WrittenDay{}
	}
	return written
}

func IsPlausibleYear(year int) bool { return 1970 <= year && year <= 2099 }

// wholeNumber is 0 for no digits, and the largest int for too many.
func wholeNumber(digits string) int {
	if digits == "" {
		return 0
	}
	number, _ := strconv.Atoi(digits)
	return number
}

// Clock is a time of day. Its zone is nil if it names none.
type Clock struct {
	hour, minute, second, nanosecond int
	Zone                             *time.Location
}

var (
	clockForm  = regexp.MustCompile(`^(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d{1,9}))?)? *([ap]m)? *(.*)$`)
	offsetForm = regexp.MustCompile(`^(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?(?: [a-z]{3,4})?$`)
	zoneNames  = map[string]*time.Location{
		"z": time.UTC, "utc": time.UTC, "gmt": time.UTC,
		"wib": time.FixedZone("", 7*3600), "wita": time.FixedZone("", 8*3600), "wit": time.FixedZone("", 9*3600),
	}
)

func ParseClock(text string) (read Clock, ok bool) {
	if len(text) > maxDateBytes {
		return read, false
	}
	parts := clockForm.FindStringSubmatch(strings.ToLower(oddSpaces.Replace(text)))
	if parts == nil {
		return read, false
	}
	read = Clock{wholeNumber(parts[1]), wholeNumber(parts[2]), wholeNumber(parts[3]), wholeNumber((parts[4] + "000000000")[:9]), ParseZone(parts[6])}
	if parts[5] == "pm" && read.hour < 12 {
		read.hour += 12
	} else if parts[5] == "am" && read.hour == 12 {
		read.hour = 0
	}
	return read, read.hour < 24 && read.minute < 60 && read.second < 60 && (read.Zone != nil || parts[6] == "")
}

// ParseZone reads Z, WIB, +07:00, GMT+7 and "+0700 UTC". It returns nil for anything else.
func ParseZone(text string) *time.Location {
	text = strings.ToLower(text)
	if zone := zoneNames[text]; zone != nil || text == "" {
		return zone
	}
	parts := offsetForm.FindStringSubmatch(text)
	if parts == nil || wholeNumber(parts[2]) > 14 {
		return nil
	}
	seconds := wholeNumber(parts[2])*3600 + wholeNumber(parts[3])*60
	if parts[1] == "-" {
		seconds = -seconds
	}
	return time.FixedZone("", seconds)
}
