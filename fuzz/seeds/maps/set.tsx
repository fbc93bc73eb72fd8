<tileset tilewidth="8" tileheight="8" objectalignment="center"><tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
