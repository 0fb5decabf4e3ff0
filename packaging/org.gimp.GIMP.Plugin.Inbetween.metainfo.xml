<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Inbetween</id>
  <extends>org.gimp.GIMP</extends>
  <name>Inbetween</name>
  <summary>Draw the frames between the keys of an animation</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      You draw a few keys as layers or paths, and Inbetween draws the frames between them. It moves
      copied layers, morphs paths and painted drawings, and poses characters with bones.
    </p>
    <p>
      The frames become layers, a GIF, a WebP, an APNG, a sprite sheet or an SVG. An editor lets you draw,
      pose, time and play in one window.
    </p>
  </description>
  <developer id="invalid.inbetween">
    <name>The Inbetween authors</name>
  </developer>
  <!-- The format demands a home page, and there is none. This name is reserved, and leads nowhere. -->
  <url type="homepage">https://inbetween.invalid/</url>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
