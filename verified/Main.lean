import Verified

/-! The program: it prints what `wintable check --json` prints, and has the same exit codes. -/

open Verified

def Verified.Claim.json : Claim → StateM NamedGraph String
  | .col claim => claim.json
  | .strip claim => pure claim.json
  | .connect4 claim => pure claim.json

def checkStream (name : String) (input : IO.FS.Stream) : IO Unit := do
  let out ← IO.getStdout
  -- A variable of the loop would keep hold of the facts, and so each piece would copy them.
  let waiting ← IO.mkRef ({} : Checker)
  let mut count := 0
  let mut graph : NamedGraph := {}
  repeat
    let (claims, verdict) := (← waiting.swap {}).feed (← input.read 65536)
    for claim in claims do
      let (line, last) := claim.json graph
      graph := last
      out.putStrLn line
    out.flush
    count := count + claims.size
    match verdict with
    | .undecided next => waiting.set next
    | .rejected cause offset => throw (.userError s!"{name} is rejected at byte {offset}: {cause}")
    | .accepted =>
      if count == 0 then throw (.userError s!"{name} claims nothing")
      return ← IO.eprintln s!"{name} is right; claims verified: {count}"

def openInput : List String → IO (String × IO.FS.Stream)
  | ["-"] => return ("standard input", ← IO.getStdin)
  | [path] => do
    if ← System.FilePath.isDir path then throw (.userError s!"{path} is a folder: name one proof")
    return (path, .ofHandle (← IO.FS.Handle.mk path .read))
  | _ => throw (.userError "name one proof, or - for standard input")

def main (arguments : List String) : IO UInt32 := do
  let fail (code : UInt32) (cause : IO.Error) := do IO.eprintln s!"error: {cause}"; return code
  match ← (openInput arguments).toBaseIO with
  | .error cause => fail 2 cause
  | .ok (name, input) => try checkStream name input; return 0 catch cause => fail 1 cause
