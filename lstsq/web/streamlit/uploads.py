"""The route by which a visitor's file arrives, and by which it is withdrawn."""

import asyncio
import io

from starlette.endpoints import HTTPEndpoint
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from lstsq.inputs.limits import MAX_UPLOAD_BYTES
from lstsq.inputs.uploads import Upload
from lstsq.web.streamlit.jobs import dispatch

MAX_ARRIVING_BYTES = 3 * MAX_UPLOAD_BYTES
UPLOAD_SECONDS = 600


class Uploads(HTTPEndpoint):
    arriving_bytes = 0

    async def post(self, request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
            raise HTTPException(413)
        try:
            data = await asyncio.wait_for(self._receive(request), UPLOAD_SECONDS)
        except (ClientDisconnect, TimeoutError):
            raise HTTPException(408) from None
        return JSONResponse({"token": dispatch.keep_upload(Upload(request.query_params.get("name", ""), data))})

    async def delete(self, request: Request) -> Response:
        dispatch.forget_upload(request.query_params.get("token", ""))
        return Response(status_code=204)

    async def _receive(self, request: Request) -> bytes:
        body = io.BytesIO()
        try:
            async for chunk in request.stream():
                Uploads.arriving_bytes += body.write(chunk)
                if body.tell() > MAX_UPLOAD_BYTES:
                    raise HTTPException(413)
                if Uploads.arriving_bytes > MAX_ARRIVING_BYTES:
                    raise HTTPException(503, headers={"Retry-After": "5"})
            return body.getvalue()
        finally:
            Uploads.arriving_bytes -= body.tell()
