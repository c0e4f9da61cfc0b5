<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chicane-track">
    <comment>Chicane track</comment>
    <sub-class-of type="application/json"/>
    <icon name="chicane"/>
    <glob pattern="*.track"/>
    <magic>
      <match type="string" offset="0:64" value="&quot;chicane-track&quot;"/>
    </magic>
  </mime-type>
</mime-info>
