return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 60,
  height = 34,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 7,
  nextobjectid = 26,
  backgroundcolor = { 191, 227, 245 },
  properties = {},
  tilesets = {},
  layers = {
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 1,
      name = "ground",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 1,
          name = "mound",
          type = "",
          shape = "ellipse",
          x = 656,
          y = 420,
          width = 192,
          height = 120,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 2,
          name = "west bank",
          type = "",
          shape = "polygon",
          x = 0,
          y = 448,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 112, y = 0 },
            { x = 208, y = -48 },
            { x = 272, y = -48 },
            { x = 336, y = 0 },
            { x = 400, y = 0 },
            { x = 400, y = 112 },
            { x = 0, y = 112 }
          },
          properties = {}
        },
        {
          id = 3,
          name = "east bank",
          type = "",
          shape = "polygon",
          x = 640,
          y = 448,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 320, y = 0 },
            { x = 320, y = 112 },
            { x = 0, y = 112 }
          },
          properties = {}
        },
        {
          id = 4,
          name = "east island",
          type = "",
          shape = "polygon",
          x = 656,
          y = 208,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 64, y = 0 },
            { x = 128, y = 32 },
            { x = 208, y = 32 },
            { x = 184, y = 72 },
            { x = 104, y = 96 },
            { x = 24, y = 56 }
          },
          properties = {}
        },
        {
          id = 5,
          name = "west island",
          type = "",
          shape = "polygon",
          x = 48,
          y = 144,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polygon = {
            { x = 0, y = 0 },
            { x = 128, y = 0 },
            { x = 176, y = 32 },
            { x = 240, y = 32 },
            { x = 208, y = 72 },
            { x = 104, y = 96 },
            { x = 24, y = 56 }
          },
          properties = {}
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 2,
      name = "ledges",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["one_way"] = true
      },
      objects = {
        {
          id = 6,
          name = "low ledge",
          type = "",
          shape = "rectangle",
          x = 192,
          y = 320,
          width = 96,
          height = 10,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 7,
          name = "east ledge",
          type = "",
          shape = "rectangle",
          x = 512,
          y = 192,
          width = 80,
          height = 10,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 8,
          name = "west ledge",
          type = "",
          shape = "rectangle",
          x = 368,
          y = 176,
          width = 80,
          height = 10,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 3,
      name = "movers",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 9,
          name = "ferry",
          type = "",
          shape = "rectangle",
          x = 400,
          y = 448,
          width = 80,
          height = 14,
          rotation = 0,
          visible = true,
          properties = {
            ["dx"] = 160,
            ["dy"] = 0,
            ["speed"] = 80
          }
        },
        {
          id = 10,
          name = "lift",
          type = "",
          shape = "rectangle",
          x = 872,
          y = 432,
          width = 80,
          height = 14,
          rotation = 0,
          visible = true,
          properties = {
            ["dx"] = 0,
            ["dy"] = -192,
            ["one_way"] = true,
            ["speed"] = 90
          }
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 4,
      name = "coins",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["sensor"] = true
      },
      objects = {
        {
          id = 11,
          name = "",
          type = "",
          shape = "ellipse",
          x = 153,
          y = 389,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 12,
          name = "",
          type = "",
          shape = "ellipse",
          x = 209,
          y = 287,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 13,
          name = "",
          type = "",
          shape = "ellipse",
          x = 257,
          y = 287,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 14,
          name = "",
          type = "",
          shape = "ellipse",
          x = 481,
          y = 413,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 15,
          name = "",
          type = "",
          shape = "ellipse",
          x = 545,
          y = 413,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 16,
          name = "",
          type = "",
          shape = "ellipse",
          x = 745,
          y = 387,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 17,
          name = "",
          type = "",
          shape = "ellipse",
          x = 905,
          y = 311,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 18,
          name = "",
          type = "",
          shape = "ellipse",
          x = 745,
          y = 189,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 19,
          name = "",
          type = "",
          shape = "ellipse",
          x = 545,
          y = 159,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 20,
          name = "",
          type = "",
          shape = "ellipse",
          x = 401,
          y = 143,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 21,
          name = "",
          type = "",
          shape = "ellipse",
          x = 193,
          y = 125,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        },
        {
          id = 22,
          name = "",
          type = "",
          shape = "ellipse",
          x = 89,
          y = 111,
          width = 14,
          height = 18,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 5,
      name = "water",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["sensor"] = true
      },
      objects = {
        {
          id = 23,
          name = "river",
          type = "",
          shape = "rectangle",
          x = 400,
          y = 496,
          width = 240,
          height = 64,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    },
    {
      type = "objectgroup",
      draworder = "topdown",
      id = 6,
      name = "bounds",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      objects = {
        {
          id = 24,
          name = "",
          type = "",
          shape = "polyline",
          x = 0,
          y = 560,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          polyline = {
            { x = 0, y = 0 },
            { x = 0, y = -720 },
            { x = 960, y = -720 },
            { x = 960, y = 0 }
          },
          properties = {}
        },
        {
          id = 25,
          name = "start",
          type = "",
          shape = "point",
          x = 56,
          y = 430,
          width = 0,
          height = 0,
          rotation = 0,
          visible = true,
          properties = {}
        }
      }
    }
  }
}
