<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-initiative-session">
    <comment>Initiative Board session</comment>
    <icon name="initiative-board"/>
    <glob pattern="*.initiative"/>
  </mime-type>
</mime-info>
