describe("the example", function()
  local function output_of(path)
    local lines, print = {}, _G.print
    finally(function()
      _G.print = print
    end)
    _G.print = function(line)
      lines[#lines + 1] = line
    end
    dofile(path)
    return table.concat(lines, ", ")
  end

  it("top-down game plays to its end", function()
    assert.equal(
      "the hero takes the key, the door opens, the hero reaches the stairs",
      output_of("examples/top_down.lua")
    )
  end)

  it("platformer plays to its end", function()
    assert.equal(
      "on the hill, on the step, on the terrace, in the air, coin, on the shelf, in the air, "
        .. "on the terrace, on the ferry, on the far side",
      output_of("examples/platformer.lua")
    )
  end)
end)

describe("the scene's modules", function()
  it("load when they are first used, under any prefix", function()
    local path = package.path
    finally(function()
      package.path = path
    end)
    package.path = "./?.lua;./?/init.lua;" .. path
    local function is_loaded(name)
      return package.loaded["lua.ellipsa." .. name] ~= nil
    end
    local el = require "lua.ellipsa"
    assert.is_false(is_loaded("scene"))
    local scene = el.scene()
    local hero = scene:spawn { shape = el.circle(0, 0, 1) }
    scene:update(1)
    for _, name in ipairs {
      "character",
      "scene.scripts",
      "scene.save",
      "scene.family",
      "scene.queries",
    } do
      assert.is_false(is_loaded(name), name)
    end
    hero.character = true
    hero:run(hero.move_to, 1, 0, 1)
    assert.is_table(el.load_scene(scene:save()))
    assert.is_true(
      is_loaded("character") and is_loaded("scene.scripts") and is_loaded("scene.save")
    )
  end)
end)
