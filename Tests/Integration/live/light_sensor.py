"""A python3-dbusmock template: iio-sensor-proxy with a light sensor and nothing else."""

BUS_NAME = MAIN_IFACE = "net.hadess.SensorProxy"
MAIN_OBJ = "/net/hadess/SensorProxy"
SYSTEM_BUS = True


def load(mock, _parameters):
    sensor = {"HasAmbientLight": True, "LightLevelUnit": "lux", "LightLevel": 300.0}
    mock.AddProperties(MAIN_IFACE, sensor | {"HasAccelerometer": False})
    mock.AddMethods(MAIN_IFACE, [(name, "", "", "") for name in ("ClaimLight", "ReleaseLight")])
