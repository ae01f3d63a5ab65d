<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rparticle">
    <comment>Particle effect</comment>
    <sub-class-of type="text/plain"/>
    <icon name="rparticle"/>
    <glob pattern="*.rparticle"/>
  </mime-type>
  <mime-type type="application/x-rpfx">
    <comment>Compiled particle effect</comment>
    <icon name="rparticle"/>
    <magic><match type="string" offset="0" value="RPFX"/></magic>
    <glob pattern="*.rpfx"/>
  </mime-type>
</mime-info>
