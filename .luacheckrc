std = "min"
max_line_length = 100
exclude_files = { "build", "spec/cases" }
read_globals = { "jit", "love" }
files["examples/love"] = { globals = { "love" } }
files[".ci/support"] = { globals = { "love" } }
files["spec"] = { std = "+busted" }
files["lua/ellipsa/types"] = { unused_args = false, ignore = { "241" }, max_line_length = 120 }
