"""What the bracket formats share: matches, trees and the records of a host."""
