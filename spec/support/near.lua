--- Asserts that numbers are within a tolerance of those expected; NaN never is.
--- Both sides are a number or a list of numbers.
return function(expected, actual, tolerance, context)
  if type(expected) == "number" then
    expected, actual = { expected }, { actual }
  end
  for i = 1, math.max(#expected, #actual) do
    local want, got = expected[i], actual[i]
    local close = want and type(got) == "number" and math.abs(got - want) <= tolerance
    if not close then
      local function show(value)
        return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
      end
      local message = "value %d: expected %s within %g, got %s %s"
      error(message:format(i, show(want), tolerance, show(got), tostring(context or "")), 2)
    end
  end
end
