import { testCaptures, testTwins } from "./trees.ts";

testTwins("bash", [["exec 3<> file", "exec 3> file"]]);

testCaptures("bash", [
  ["echo $((16#$a + 0x${b} + 0x10 + 0))", "(number) @number", ["16#$a", "0x${b}", "0x10", "0"]],
  [
    "echo ${a:$b:1} ${c:$d+1} ${e: -1} ${f::2} ${g:h:$((i))}",
    "(variable_name) @name",
    ["a", "b", "c", "d", "e", "f", "g", "h", "i"],
  ],
  ['for a in b; do c; done <<< "$d"\n{ e; } <<< f', "(herestring_redirect) @input", ['<<< "$d"', "<<< f"]],
  ["[ \\( $a = 1 -o $b = 2 \\) -a -e c ]", "(parenthesized_expression) @group", ["\\( $a = 1 -o $b = 2 \\)"]],
]);
