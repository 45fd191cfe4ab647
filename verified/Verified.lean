import Verified.Check
import Verified.Connect4.Print
import Verified.OneWinner
import Verified.Print
